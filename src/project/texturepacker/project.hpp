#pragma once

#include <inlay/atlas_job.hpp>

#include "io/file_system.hpp"

namespace inlay::detail::texturepacker {

bool is_project_file(const fs::path& file);

/// As `inlay::read_project`, for a `.tps` file.
Result<Project> read_tps_project(const fs::path& file, const Environment& environment);

Result<std::vector<fs::path>> inputs_of_tps_project(const fs::path& file,
                                                    const Environment& environment);

}  // namespace inlay::detail::texturepacker
