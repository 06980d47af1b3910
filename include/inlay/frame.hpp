#pragma once

// What an atlas's data files describe, apart from its pixels and from how it is built.

#include <filesystem>
#include <string>

#include <inlay/geometry.hpp>

namespace inlay {

/// What becomes of the colour of pixels that are not opaque.
enum class Alpha {
    clear,        ///< Fully transparent pixels turn black, which compresses best.
    keep,         ///< Nothing changes.
    bleed,        ///< They take the colour of the nearest visible pixels, against dark fringes.
    premultiply,  ///< Every pixel's colour is multiplied by its alpha.
};

/// The data file that tells an engine where the sprites are.
enum class Format {
    json,  ///< TexturePacker's JSON hash.
};

/// Where a sprite is in an atlas. Duplicates share a page and a rectangle.
struct Frame {
    std::string name;
    int page = 0;
    /// As it lies on the page, without extrusion. A rotated frame is stored turned clockwise.
    Rect rect;
    bool rotated = false;
    /// The columns and rows trimmed off the left and the top.
    Point offset;
    Size source_size;
    std::filesystem::path file;
};

}  // namespace inlay
