#pragma once

// Reads a JSON atlas back as an engine would, sharing no code with the pipeline.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <inlay/image.hpp>

#include "support/files.hpp"

namespace inlay::test {

using NamedImages = std::map<std::string, Image>;

struct LoadedAtlas {
    /// Each at its source size.
    NamedImages sprites;
    std::vector<Size> pages;
    /// The distinct regions' area over the pages'.
    double occupancy = 0;
    std::uint64_t png_bytes = 0;
};

/// Reads every `.json` file in a folder as one page. Throws if they are not sound.
LoadedAtlas load_atlas(const fs::path& folder);

/// The PNG files below a folder, by relative path.
NamedImages load_pngs(const fs::path& folder);

/// The same, without the guides of `.9.png` files.
NamedImages load_sources(const fs::path& folder);

/// Alpha agrees everywhere, and colour wherever it shows.
bool looks_the_same(const Image& a, const Image& b);

/// The names that are missing on either side, or whose images differ.
std::vector<std::string> differences(const NamedImages& a, const NamedImages& b);

}  // namespace inlay::test
