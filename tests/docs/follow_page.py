"""Does all that one page of the manual shows, in order: follow_page.py PAGE SCRATCH PREFIX

The page `help` is the examples of `inlay --help`. CC, CXX and DRAW name the compilers and the
program that draws the example sprites.
"""

import json
import re
import sys
from pathlib import Path

from blocks import NPM_PAGES, PAGES, blocks_of, prose_of
from game_folder import GameFolder
from programs import run_cmake, run_program

# tests/engines runs the first ten in their engines. The page says that the rest are not run.
ENGINE_CODE = ["PixiJS", "Timing in PixiJS", "Phaser", "CSS", "MapLibre",
               "From the editor to the game", "Meshes in PixiJS", "Meshes in Phaser",
               "melonJS", "LÖVE", "Unity", "Defold", "MonoGame",
               "libGDX", "Spine", "Starling", "Cocos2d and Axmol", "Godot"]

# What a page's reader has done before.
EARLIER = {
    "verify": "inlay init && inlay build",
    "sources": """cp hero.aseprite art && cp art/ship.png art/ship_n.png
                  inlay pack tiles -o sheet --size 512 && cp sheet.png art/terrain.png""",
}

# Flags in the manual that belong to other programs.
FOREIGN_FLAGS = {"--build", "--data", "--install", "--nofs", "--parallel", "--picture",
                 "--sheet"}


def run_lines(block, folder):
    for line in block.text.splitlines():
        folder.type_in(line)


def run_transcript(block, folder):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.M):
        printed = folder.run(command, may_fail="error:" in shown)
        assert printed == shown, f"{command}\nprints\n{printed}"


def run_project(block, folder):
    folder.write("inlay.toml", block.text)
    printed = folder.run("inlay build && inlay verify inlay.toml")
    assert "warning" not in printed, printed


def run_build_file(block, folder):
    folder.write(f"rules.{block.language}", block.text)
    build = f"{block.language} -f rules.{block.language}"
    assert "Packed" in folder.run(f"rm -rf assets && {build}")
    assert "inlay pack" not in folder.run(build)
    assert "Packed" in folder.run(f"sleep 0.02; cp art/ship.png art/{block.language}.png; {build}")


def compare_frame(block, folder):
    def shape(value):
        return {key: shape(part) for key, part in value.items()} if isinstance(value, dict) else 0

    folder.run("inlay pack art -o plain/atlas")
    written = json.loads((folder.path / "plain/atlas.json").read_text())["frames"]["ship.png"]
    assert [shape(frame) for frame in json.loads("{" + block.text + "}").values()] == [
        shape(written)]


RUNNERS = {"sh": run_lines, "console": run_transcript, "toml": run_project, "json": compare_frame,
           "make": run_build_file, "ninja": run_build_file, "cmake": run_cmake,
           "c": run_program, "cpp": run_program}


def follow(page, folder):
    folder.run(EARLIER.get(page.stem, ""))
    for block in blocks_of(page):
        is_engine_code = (block.page in ("engines", "sources") and block.heading in ENGINE_CODE
                          and block.language != "sh")
        if block.language != "text" and not block.builds_inlay and not is_engine_code:
            print(f"{block.heading}: {block.language}", flush=True)
            RUNNERS[block.language](block, folder)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]


def check_links(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), f"{file}#{anchor}"


def follow_help(folder):
    commands = re.findall(r"^  (\w+) ", folder.run("inlay --help").split("Commands:")[1], re.M)
    helps = [folder.run(f"inlay {command} --help") for command in commands if command != "inlay"]
    for text in helps:
        for line in re.findall(r"^  (\S.*)", text.split("Examples:")[1], re.M):
            print(line, flush=True)
            folder.type_in(line)

    def flags_in(text):
        return set(re.findall(r"(?<![\w-])--[a-z][\w-]*", re.sub(r"--\[?no-\]?", "--", text)))

    offered = flags_in("".join(helps))
    pages = [page for page in PAGES if page.stem not in ("lab", "texturepacker", *NPM_PAGES)]
    mentioned = flags_in("".join(page.read_text() for page in pages))
    assert offered - mentioned <= FOREIGN_FLAGS, offered - mentioned
    assert mentioned - offered <= FOREIGN_FLAGS, mentioned - offered


def main(name, scratch, prefix):
    folder = GameFolder(Path(scratch), Path(prefix))
    if name == "help":
        follow_help(folder)
    else:
        page = next(page for page in PAGES if page.stem == name)
        check_links(page)
        if name not in NPM_PAGES:
            follow(page, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
