#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <inlay/atlas.hpp>

namespace inlay::detail {

struct Verdict {
    std::size_t matching = 0;
    /// One line for each sprite that differs, is missing, or has no source.
    std::vector<std::string> problems;
};

/// Rebuilds every sprite of an atlas, and compares it with its source as the options change that.
/// Only the options that concern the input and single sprites are heeded. A channel may be off by
/// `tolerance`.
Result<Verdict> verify_atlas(std::span<const std::filesystem::path> data_files,
                             std::span<const std::filesystem::path> inputs,
                             const AtlasOptions& options, int tolerance, const RunOptions& run);

}  // namespace inlay::detail
