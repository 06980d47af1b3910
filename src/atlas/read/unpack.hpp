#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include <inlay/atlas.hpp>

namespace inlay::detail {

enum class Existing { keep, replace };

/// Writes each sprite of an atlas below `folder`, as a PNG at its source size: all, or on failure
/// none. A nine-slice gets its guides back. Returns how many there are.
Result<std::size_t> unpack_atlas(std::span<const std::filesystem::path> data_files,
                                 const std::filesystem::path& folder, Existing existing,
                                 const RunOptions& run);

}  // namespace inlay::detail
