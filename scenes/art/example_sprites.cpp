#include "art/example_sprites.hpp"

#include <array>
#include <string>
#include <utility>

#include "art/subjects.hpp"

namespace inlay::art {

std::vector<Sprite> example_sprites() {
    std::vector<Sprite> sprites;
    const auto add = [&](const std::string& name, Image image) {
        sprites.push_back({.name = name + ".png", .image = std::move(image)});
    };

    const std::array<std::pair<std::string, Colour>, 3> teams = {
        {{"blue", rgb(0x2F9BFF)}, {"red", rgb(0xFF4D5E)}, {"green", rgb(0x3DDC84)}}};
    for (const auto& [team, colour] : teams) {
        add("ship_" + team, ship(colour));
        add("bullet_" + team, bullet(colour));
        add("gem_" + team, gem(colour));
        add("ui/button_" + team, button(colour));
        add("ui/meter_" + team, meter(colour));
    }
    add("saucer", saucer(rgb(0xB569FF)));
    add("shield", shield());
    add("star_large", star(56, rgb(0xFFE9A8)));
    add("star_small", star(28, rgb(0xA8D4FF)));
    add("ui/panel", panel());

    const std::array<std::pair<std::string, int>, 3> rocks = {
        {{"large", 160}, {"medium", 88}, {"small", 44}}};
    for (std::uint64_t seed = 1; const auto& [size, side] : rocks) {
        for (const char* variety : {"_a", "_b", "_c"})
            add("rocks/" + size + variety, rock(side, seed++));
    }

    // The flame swells and shrinks again, so its second and fourth frames are duplicates.
    for (int frame = 1; const float strength : {0.0F, 0.5F, 1.0F, 0.5F}) {
        add("flame_" + std::to_string(frame++), flame(strength));
    }
    constexpr int frames = 10;
    for (int frame = 1; frame <= frames; ++frame) {
        add("explosion_" + std::to_string(frame),
            explosion(static_cast<float>(frame) / (frames + 1)));
    }
    return sprites;
}

}  // namespace inlay::art
