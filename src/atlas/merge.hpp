#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <inlay/atlas.hpp>

namespace inlay::detail {

std::uint64_t hash_of(const Image& image);

/// For each sprite, the index of the first with the same pixels; its own if it is that first.
/// Hashes only suggest duplicates. Pixels confirm them.
std::vector<std::size_t> find_originals(std::span<const Sprite> sprites,
                                        std::span<const std::uint64_t> hashes);

}  // namespace inlay::detail
