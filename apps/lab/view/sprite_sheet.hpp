#pragma once

#include <array>
#include <string_view>

#include <inlay/atlas.hpp>

#include "view/canvas.hpp"

namespace inlay::lab {

/// An atlas of one page, on the GPU. It must not outlive the window.
class SpriteSheet {
public:
    /// The atlas must have been built with `options_for_drawing`.
    explicit SpriteSheet(Atlas atlas);
    SpriteSheet(const SpriteSheet&) = delete;
    SpriteSheet& operator=(const SpriteSheet&) = delete;
    ~SpriteSheet();

    [[nodiscard]] const Atlas& atlas() const { return atlas_; }

    /// Draws a sprite as if it had not been trimmed, `width` wide and turned about its centre.
    void draw(const Canvas& canvas, std::string_view name, Vec2 position, float width,
              float angle = 0, float opacity = 1) const;

    /// Stretches the pixels of a frame over `box`, upright or turned clockwise.
    void stretch(const Canvas& canvas, const Frame& frame, Box box, bool is_turned) const;

private:
    /// The corners are where the frame's go, clockwise from its top left.
    void draw_quad(const Canvas& canvas, const Frame& frame, std::array<Vec2, 4> corners,
                   float opacity) const;

    Atlas atlas_;
    unsigned texture_ = 0;
};

}  // namespace inlay::lab
