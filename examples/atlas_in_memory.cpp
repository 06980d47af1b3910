#include <iostream>
#include <utility>
#include <vector>

#include <inlay/atlas.hpp>

int main() {
    std::vector<inlay::Sprite> sprites;
    sprites.push_back({.name = "red", .image = inlay::Image({32, 16}, {255, 0, 0, 255})});
    sprites.push_back({.name = "blue", .image = inlay::Image({32, 8}, {0, 0, 255, 255})});

    inlay::Workers workers;
    const auto atlas =
        inlay::build_atlas(std::move(sprites), {.extrude = 1}, {.executor = &workers});
    if (!atlas) {
        std::cerr << atlas.error().message << '\n';
        return 1;
    }
    const inlay::Frame* blue = atlas->find("blue");
    const inlay::Image texture = atlas->pages[blue->page].render();  // Upload texture.pixels().
    std::cout << "blue is " << int{texture.at(blue->rect.x, blue->rect.y).b} << '\n';  // 255
}
