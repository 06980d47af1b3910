"""Builds and runs the manual's C, C++ and CMake."""

from blocks import ROOT

# For each fragment: what it takes for granted, and what must hold after it.
SURROUNDINGS = {
    ("README", "If you write an engine"): (
        "std::vector<inlay::Size> sizes = {{8, 8}}; std::vector<inlay::Pair> pairs = {{1, 2}};"
        "inlay::Id id = 7; float x = 1, y = 2, dt = 1;"
        "inlay::Box player = {{-9, 2}, {-5, 6}}; inlay::Vec2 velocity = {20, 0};",
        "layout && slot && hit && hash.size() == 1 && pairs.empty()"),
    ("pages", "Allocating on one page"): ("", "slot && page.empty()"),
    ("spatial", "A platformer: move and slide"): (
        "const float dt = 1.0F / 60; const bool jump_pressed = false;",
        "on_ground && position.x > 179 && position.y > 85.9F && position.y <= 86"),
    ("spatial", "Triggers: enter and exit events"): (
        "inlay::SpatialHash actors, triggers; actors.insert(1, {}); triggers.insert(2, {});"
        "int inside = 0; const auto on_enter = [&](int, int id) { inside += id; };"
        "const auto on_exit = [&](int, int id) { inside -= id; };",
        "inside == 2"),
    ("spatial", "Collision layers and masks"): (
        "inlay::Box box = {{1, 1}, {2, 2}}; inlay::Vec2 eye = {0, 0}, target = {3, 3};"
        "std::vector<inlay::Pair> pairs;",
        "pairs.size() == 2 && !sight"),
    ("spatial", "The spatial hash"): (
        "inlay::SpatialHash hash; inlay::Box area = {{0, 0}, {9, 9}}; hash.insert(1, area);",
        "box_tests == 1"),
    ("c", "The C interface"): (
        "uint32_t ids[] = {4, 5}; inlay_box boxes[] = {{{0, 0}, {1, 1}}, {{90, 0}, {91, 1}}};"
        "size_t count = 2; float x = 10, y = 10;",
        "found == 1 && near[0] == 4"),
    ("c", "Collision"): (
        "inlay_hash* hash; inlay_hash_create_with_touching(0, false, &hash);"
        "uint32_t ids[] = {7}; inlay_box tiles[] = {{{0, 20}, {16, 36}}};"
        "inlay_layers layers[] = {{1, INLAY_ALL_LAYERS}}; size_t count = 1;"
        "inlay_box body = {{0, 0}, {8, 10}}; inlay_vec2 motion = {0, 20};",
        "body.max.y == 20"),
    ("engines", "Your own engine"): (
        "int step = 4; std::string_view loaded;"
        "const auto load_texture = [&](std::string_view file) { loaded = file; };",
        'ship.name == "ship" && frame.name == "hero/walk_2" && loaded == "ui.png"'),
}

HEADERS = {"c": "#include <inlay/inlay.h>\n", "cpp": "#include <inlay/inlay.hpp>\n"}
COMPILERS = {
    "c": '"$CC" -std=c99 program.c $(pkg-config --cflags --libs inlay-c)',
    "cpp": '"$CXX" -std=c++20 -I generated program.cpp $(pkg-config --cflags --libs inlay)',
}


def run_program(block, folder):
    if "int main()" in block.text:
        # Those have tests of their own, which check what they print.
        examples = [file.read_text() for file in (ROOT / "examples").glob("*.cpp")]
        assert block.text in examples, "it is not one of examples/ as that now stands"
        return
    given, outcome = SURROUNDINGS[block.place]
    lines = block.text.splitlines(keepends=True)
    includes = [line for line in lines if line.startswith("#include")]
    body = "".join(line for line in lines if line not in includes)
    folder.write(
        f"program.{block.language}",
        f"{''.join(includes) or HEADERS[block.language]}"
        f"int main(void) {{\n{given}\n{body}\nreturn {outcome} ? 0 : 1;\n}}\n")
    folder.run(f"{COMPILERS[block.language]} -Wall -Werror -o program && ./program")


def run_cmake(block, folder):
    links_inlay = "inlay::inlay" in block.text
    folder.write("game.cpp", (ROOT / "examples/pack_sizes.cpp").read_text() if links_inlay
                 else "int main() {}\n")
    folder.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.22)\nproject(game CXX)\nadd_executable(game game.cpp)\n"
        + block.text)
    folder.run("cmake -S . -B built -G Ninja && cmake --build built && built/game")
    assert links_inlay or (folder.path / "built/assets/atlas.hpp").exists()
