#pragma once

// What `pack` and `build` have in common.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "atlas_flags.hpp"

namespace inlay::cli {

struct Project {
    /// Empty if it was given on the command line.
    std::filesystem::path file;
    std::vector<AtlasJob> jobs;
    Running running;
};

/// What a round of building has to say, held back so that the watcher can decide when.
struct Round {
    std::vector<Error> errors;
    /// For standard error and standard output.
    std::string text;
    std::string json;
};

/// Builds every atlas, even after one has failed, and then writes the depfile.
Round build_all(const Project& project);

Exit tell(const Round& round);

/// Builds whenever an input or the project file has changed, until it is interrupted.
Exit watch(Project project, const std::function<Result<Project>()>& reload);

}  // namespace inlay::cli
