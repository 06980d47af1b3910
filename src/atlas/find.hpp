#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include <inlay/atlas.hpp>

#include "atlas/faults.hpp"

namespace inlay::detail {

/// The image files in some folders and files, as sprites with a name and a file but no pixels.
/// It stops soon after finding more than `max_rect_count`.
std::vector<Sprite> find_sprites(std::span<const std::filesystem::path> inputs,
                                 const AtlasOptions& options, const RunOptions& run,
                                 Faults& faults);

}  // namespace inlay::detail
