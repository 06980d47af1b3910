#pragma once

#include <cstdint>

#include <inlay/image.hpp>

namespace inlay::lab {

constexpr Rgba hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb), 255};
}

constexpr Rgba faded(Rgba colour, float opacity) {
    colour.a = static_cast<std::uint8_t>(255 * opacity);
    return colour;
}

/// `part` is from 0 to 1.
constexpr Rgba blend(Rgba from, Rgba to, float part) {
    const auto channel = [part](float a, float b) {
        return static_cast<std::uint8_t>(a + ((b - a) * part));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a};
}

namespace palette {

inline constexpr Rgba backdrop = hex(0x0E121B);
inline constexpr Rgba panel = hex(0x171D2A);
inline constexpr Rgba control = hex(0x252F42);
inline constexpr Rgba night = hex(0x070A12);
/// The edge of a scene's field.
inline constexpr Rgba rim = hex(0x3B4964);
inline constexpr Rgba text = hex(0xE8ECF4);
inline constexpr Rgba quiet_text = hex(0x97A4BA);

inline constexpr Rgba accent = hex(0x2F74D0);
inline constexpr Rgba blue = hex(0x5AAEFF);
inline constexpr Rgba red = hex(0xFF3B4A);
inline constexpr Rgba green = hex(0x3DDC84);
inline constexpr Rgba amber = hex(0xFFC247);
inline constexpr Rgba violet = hex(0xB08CFF);
inline constexpr Rgba teal = hex(0x35D0C5);
inline constexpr Rgba waste = hex(0x56585C);

inline constexpr Rgba shallow_cell = hex(0x84B6E4);
inline constexpr Rgba deep_cell = hex(0x080E2C);
inline constexpr Rgba cell_edge = hex(0xB4D8FF);
inline constexpr Rgba dot = hex(0xFFF6DC);

}  // namespace palette
}  // namespace inlay::lab
