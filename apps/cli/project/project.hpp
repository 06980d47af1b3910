#pragma once

#include <filesystem>
#include <string_view>

#include "building.hpp"

namespace inlay::cli {

inline constexpr std::string_view usual_project_file = "inlay.toml";

/// `place` is the file or its folder. An error has a line for each fault.
Result<Project> read_project(const std::filesystem::path& place);

}  // namespace inlay::cli
