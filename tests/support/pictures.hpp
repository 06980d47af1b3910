#pragma once

#include <cstdint>

#include <inlay/image.hpp>

#include "core/random.hpp"

namespace inlay::test {

inline constexpr Rgba red = {255, 0, 0, 255};
inline constexpr Rgba green = {0, 255, 0, 255};
inline constexpr Rgba blue = {0, 0, 255, 255};

inline std::uint8_t random_byte(detail::Random& random) {
    return static_cast<std::uint8_t>(random.next());
}

/// Random colours, all visible, so that no two seeds and no two orientations look alike.
inline Image noise(Size size, std::uint64_t seed) {
    detail::Random random(seed);
    Image image(size);
    for (Rgba& pixel : image.pixels()) {
        pixel = {random_byte(random), random_byte(random), random_byte(random),
                 static_cast<std::uint8_t>(random.between(1, 255))};
    }
    return image;
}

inline Image on_canvas(const Image& image, Size canvas, Point offset, Rgba background = {}) {
    Image result(canvas, background);
    for (int y = 0; y < image.size().height; ++y) {
        for (int x = 0; x < image.size().width; ++x)
            result.at(offset.x + x, offset.y + y) = image.at(x, y);
    }
    return result;
}

}  // namespace inlay::test
