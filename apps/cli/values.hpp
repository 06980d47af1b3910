#pragma once

// Flags' values, read the same way in every locale.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include <inlay/frame.hpp>

namespace inlay::cli {

std::optional<bool> parse_bool(std::string_view text);

/// Decimal, whatever zeros lead it.
std::optional<int> parse_int(std::string_view text);

std::optional<double> parse_real(std::string_view text);

/// "2048" for a square, "2048x1024" or "2048,1024".
std::optional<Size> parse_size(std::string_view text);

/// "0.5,1"
std::optional<Vec2> parse_pair(std::string_view text);

/// "2,1,0.5" or "2x,1x".
std::optional<std::vector<double>> parse_scales(std::string_view text);

/// "4" for all sides, or "left,top,right,bottom".
std::optional<Insets> parse_insets(std::string_view text);

/// "65536", "512M", "1.5GB" or "4GiB"; each unit is 1024 of the one before.
std::optional<std::uint64_t> parse_bytes(std::string_view text);

std::optional<std::filesystem::path> parse_path(std::string_view text);

}  // namespace inlay::cli
