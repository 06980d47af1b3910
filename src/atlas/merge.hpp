#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <inlay/atlas.hpp>

#include "atlas/settings.hpp"

namespace inlay::detail {

/// For each sprite, the index of the first with the same pixels and extrusion; its own if it is
/// that first. Hashes only suggest duplicates. Pixels confirm them.
std::vector<std::size_t> find_originals(std::span<const Sprite> sprites,
                                        std::span<const Treatment> treatments,
                                        std::span<const std::uint64_t> hashes);

}  // namespace inlay::detail
