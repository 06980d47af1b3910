#pragma once

// Tells whether files have changed without reading them.
//
// Every change moves a file's stamp, except one within the same tick of the file system's clock as
// the change before. So a file whose stamp is that recent is hashed as well.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "atlas/find.hpp"

namespace inlay::detail {

struct RecentFile {
    /// Among the files found.
    std::size_t index = 0;
    bool has_a_coarse_clock = false;
    std::uint64_t hash = 0;
};

struct Survey {
    /// A hash of every file's name, path and stamp.
    std::uint64_t stamps = 0;
    std::vector<RecentFile> recent;
};

/// Leaves the recent files' hashes 0.
Survey survey_of(const Found& found, Executor* executor);

/// Must come before the files are read for their pixels.
void hash_recent_files(Survey& survey, const Found& found, Executor* executor);

bool is_unchanged(const Survey& earlier, const Survey& now, const Found& found);

/// Empty if it cannot be read.
std::optional<std::uint64_t> hash_of_file(const std::filesystem::path& file);

}  // namespace inlay::detail
