#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <inlay/atlas.hpp>

#include "atlas/settings.hpp"

namespace inlay::detail {

/// Gives each original a region and each sprite a frame. `originals` is as from `find_originals`.
Result<Atlas> arrange(std::vector<Sprite> sprites, std::span<const std::size_t> originals,
                      const Settings& settings, Executor* executor);

}  // namespace inlay::detail
