#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <inlay/atlas.hpp>

#include "atlas/faults.hpp"

namespace inlay::detail {

// Paths here are UTF-8 text. Making a `filesystem::path` of each would double the time of a
// rebuild that finds nothing to do.

struct FoundFile {
    /// Its sprite's.
    std::string name;
    std::string path;
};

struct Found {
    std::vector<FoundFile> files;
    /// Those that were searched.
    std::vector<std::string> folders;
    Faults faults;
};

/// The image files in some folders and files. It stops soon after more than `max_rect_count`.
Found find_sprites(std::span<const std::filesystem::path> inputs, const AtlasOptions& options,
                   const RunOptions& run);

}  // namespace inlay::detail
