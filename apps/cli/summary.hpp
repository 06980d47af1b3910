#pragma once

#include <filesystem>
#include <span>
#include <string>

#include <inlay/atlas.hpp>

namespace inlay::cli {

/// What a finished `inlay pack` has to tell.
struct Summary {
    const Atlas& atlas;
    /// The pages come first.
    std::span<const std::filesystem::path> files;
    double seconds;

    [[nodiscard]] std::string as_text() const;
    [[nodiscard]] std::string as_json() const;
};

/// The closing line of `inlay rects`.
std::string summary_of(const Layout& layout);

}  // namespace inlay::cli
