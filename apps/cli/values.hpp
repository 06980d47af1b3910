#pragma once

// Flags' values, read the same way in every locale.

#include <cstdint>
#include <optional>
#include <string_view>

#include <inlay/geometry.hpp>

namespace inlay::cli {

/// Decimal, whatever zeros lead it.
std::optional<int> parse_int(std::string_view text);

/// "2048" for a square, or "2048x1024".
std::optional<Size> parse_size(std::string_view text);

/// "65536", "512M", "1.5GB" or "4GiB"; each unit is 1024 of the one before.
std::optional<std::uint64_t> parse_bytes(std::string_view text);

}  // namespace inlay::cli
