#pragma once

// From folders of images to the files of one atlas, doing only the work that has to be done.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <inlay/atlas.hpp>

namespace inlay::detail {

struct AtlasJob {
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;
    /// Its own `scale` is not used.
    AtlasOptions options;
    std::vector<double> scales = {1};
    bool keep_layout = false;
    /// Empty for no report.
    std::filesystem::path report;

    [[nodiscard]] AtlasOptions options_at(double scale) const;
    /// The file that a game loads.
    [[nodiscard]] std::filesystem::path data_file(double scale) const;
};

/// Sprites and duplicates are those of the first scale, and the rest is of all.
struct JobSummary {
    std::size_t sprites = 0;
    std::size_t duplicates = 0;
    std::vector<Size> pages;
    double occupancy = 0;
    /// With `keep_layout`, the pages that a fresh layout would have.
    std::vector<Size> fresh_pages;
    /// Relative to the output's folder. Those of `pages` come first.
    std::vector<std::string> files;
};

struct JobOutcome {
    JobSummary summary;
    /// The files and folders that were read, as UTF-8.
    std::vector<std::string> dependencies;
    bool was_up_to_date = false;
    std::size_t searches = 0;
    std::size_t pages_encoded = 0;
};

struct CachePlace {
    std::filesystem::path folder;
    /// Stands for the program. What another has cached is ignored.
    std::string maker;
};

/// Whether the job is well put, for asking before any work is done.
Result<void> check_job(const AtlasJob& job);

/// The files written are the same with a cache as without.
Result<JobOutcome> run_job(const AtlasJob& job, const std::optional<CachePlace>& cache,
                           const RunOptions& run);

/// Changes whenever one of the job's input files does, or is added or removed.
std::uint64_t state_of_inputs(const AtlasJob& job);

}  // namespace inlay::detail
