#pragma once

#include <optional>
#include <string>
#include <vector>

#include <inlay/atlas.hpp>

namespace inlay::lab {

/// The user's own sprites, for the packing scene.
struct SpriteFolder {
    std::string title;
    /// After trimming.
    std::vector<Size> sizes;
    /// Its frames match `sizes`. There is none if the sprites would not fit on one texture.
    std::optional<Atlas> pictures;
};

/// `paths` name folders or images, in UTF-8.
Result<SpriteFolder> load_folder(const std::vector<std::string>& paths);

/// Options for an atlas that is drawn with mipmaps, upright, from a texture that any GPU takes.
AtlasOptions options_for_drawing();

}  // namespace inlay::lab
