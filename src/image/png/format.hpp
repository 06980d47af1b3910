#pragma once

#include <cstdint>
#include <string_view>

namespace inlay::detail::png {

inline constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

/// Deflate cannot expand a byte into more than this many.
inline constexpr std::int64_t most_expansion = 1032;

enum class Colour : std::uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

/// What each byte of a row is stored as a difference from.
enum class Filter : std::uint8_t { none, left, up, average, paeth };

}  // namespace inlay::detail::png
