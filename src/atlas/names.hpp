#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace inlay::detail {

/// A path's bytes, with `/` between folders, and the reverse.
std::string text_of(const std::filesystem::path& path);
std::filesystem::path path_of(std::string_view text);

/// A total order in which runs of digits, of any length, compare as numbers.
bool natural_less(std::string_view a, std::string_view b);

}  // namespace inlay::detail
