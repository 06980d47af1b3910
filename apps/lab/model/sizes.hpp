#pragma once

#include <array>

#include <inlay/geometry.hpp>

#include "model/dice.hpp"

namespace inlay::lab {

/// A kind of content, for the scenes that place rectangles.
enum class Mix {
    sprites,  ///< Mostly small, some large, and a few long and thin.
    glyphs,   ///< Text in three sizes: few heights, and many widths.
    icons,    ///< Squares of a few sizes.
};

/// In the order of `Mix`.
inline constexpr std::array mix_names = {"sprites", "glyphs", "icons"};

/// No side is above 64.
inline Size random_size(Mix mix, Dice& dice) {
    if (mix == Mix::glyphs) {
        const int height = 8 * dice.whole(2, 4);
        return {dice.whole(height / 3, height), height};
    }
    if (mix == Mix::icons) {
        const int side = 8 * dice.whole(1, 5);
        return {side, side};
    }
    if (dice.chance(0.1F)) {
        const Size bar{dice.whole(36, 64), dice.whole(6, 12)};
        return dice.chance(0.5F) ? bar : bar.transposed();
    }
    const int longest = dice.chance(0.25F) ? 56 : 30;
    return {dice.whole(longest / 4, longest), dice.whole(longest / 4, longest)};
}

}  // namespace inlay::lab
