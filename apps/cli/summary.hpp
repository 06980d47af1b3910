#pragma once

#include <filesystem>
#include <string>

#include "atlas/job/job.hpp"

namespace inlay::cli {

/// What a finished atlas has to tell.
struct Summary {
    const detail::JobOutcome& outcome;
    /// Where its files are.
    std::filesystem::path folder;
    double seconds;

    [[nodiscard]] std::string as_text() const;
    [[nodiscard]] std::string as_json() const;
};

/// The closing line of `inlay rects`.
std::string summary_of(const Layout& layout);

}  // namespace inlay::cli
