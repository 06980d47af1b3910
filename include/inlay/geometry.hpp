#pragma once

#include <cstdint>

namespace inlay {

/// A position in whole pixels, from the top-left, y down.
struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
};

/// A width and a height in whole pixels. Both must be given: `Size{1024}` does not compile.
struct Size {
    int width = 0;
    int height = 0;

    constexpr Size() = default;
    constexpr Size(int columns, int rows) : width(columns), height(rows) {}

    [[nodiscard]] constexpr std::int64_t area() const { return std::int64_t{width} * height; }
    [[nodiscard]] constexpr Size transposed() const { return {height, width}; }
    [[nodiscard]] constexpr bool fits_in(Size other) const {
        return width <= other.width && height <= other.height;
    }

    friend constexpr bool operator==(Size, Size) = default;
};

/// The pixels from (x, y) up to, but not including, (right(), bottom()).
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr int right() const { return x + width; }
    [[nodiscard]] constexpr int bottom() const { return y + height; }
    [[nodiscard]] constexpr Size size() const { return {width, height}; }

    friend constexpr bool operator==(Rect, Rect) = default;
};

}  // namespace inlay
