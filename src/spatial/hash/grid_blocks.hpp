#pragma once

// Shows the work of a box query. Every SIMD path takes the same way through a grid, so this is
// compiled once, apart from the tuned searches.

#include <algorithm>
#include <bit>
#include <cstdint>

#include <inlay/spatial_hash.hpp>

#include "spatial/hash/grid_walks.hpp"

namespace inlay::detail::spatial {

inline HashBlock describe_block(const Grid& grid, const Layer& layer, std::uint32_t block) {
    const Row* row = &grid.rows[layer.first_row];
    row +=
        count_before(row + 1, layer.row_count, [&](Row next) { return next.first_block <= block; });
    const Box band = layer.along == 0 ? Box{{-infinity, row->top}, {infinity, row[1].top}}
                                      : Box{{row->top, -infinity}, {row[1].top, infinity}};

    const Block& boxes = grid.blocks[block];
    const Box whole = united(boxes);
    return {.bounds = {clamped(whole.min, band), clamped(whole.max, band)},
            .count = static_cast<std::size_t>(std::popcount(INLAY_SIMD_PATH::occupied(boxes)))};
}

inline void visit_tested_blocks(const Grid& grid, Box box, FunctionRef<bool(HashBlock)> visitor) {
    for (const Layer& layer : grid.layers) {
        const auto visit = [&](std::uint32_t block, unsigned /*hits*/) {
            return visitor(describe_block(grid, layer, block));
        };
        if (!INLAY_SIMD_PATH::GridWalks(grid).overlapping(layer, box, visit)) return;
    }
}

}  // namespace inlay::detail::spatial
