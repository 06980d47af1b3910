#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <inlay/result.hpp>

namespace inlay::cli {

/// Makes TOML of a project file as people save and type it: in any encoding, with any line ends,
/// with curly quotes, and with Windows paths between double quotes, where TOML would take the `\t`
/// of "art\tiles" for a tab. Lines keep their numbers. It refuses what is nested past the limit.
Result<std::string> as_strict_toml(std::string_view contents, const std::filesystem::path& file);

Error fault_at(const std::filesystem::path& file, std::size_t line, std::string_view what,
               ErrorCode code = ErrorCode::invalid_input);

}  // namespace inlay::cli
