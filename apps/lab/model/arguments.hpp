#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <inlay/geometry.hpp>
#include <inlay/result.hpp>

#include "model/dice.hpp"

namespace inlay::lab {

enum class SceneKind { quadtree, asteroids, packing, pages };

/// In the order of `SceneKind`.
inline constexpr std::array<const char*, 4> scene_names = {"quadtree", "asteroids", "packing",
                                                           "pages"};

inline constexpr Size smallest_window{960, 540};

struct Arguments {
    /// If there is any, it is to be printed and nothing else done.
    std::string answer;

    SceneKind scene = SceneKind::quadtree;
    std::vector<std::string> folders;
    Seed seed = 1;
    /// Of the first scene's dots, rocks, rectangles or requests.
    std::optional<int> count;
    std::optional<int> frames;
    std::optional<std::string> screenshot;
    /// Before scaling.
    Size size{1280, 720};
    /// As a percentage.
    std::optional<int> scale;
};

/// `words` are those after the program's name.
Result<Arguments> parse_arguments(std::span<const std::string_view> words);

}  // namespace inlay::lab
