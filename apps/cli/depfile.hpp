#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <inlay/result.hpp>

namespace inlay::cli {

/// A rule in the subset of Make's syntax that Ninja and CMake read too. Paths are UTF-8.
struct Depfile {
    std::vector<std::string> targets;
    /// Folders are among them, so that a new file is noticed.
    std::vector<std::string> dependencies;

    [[nodiscard]] Result<void> write(const std::filesystem::path& file) const;
};

}  // namespace inlay::cli
