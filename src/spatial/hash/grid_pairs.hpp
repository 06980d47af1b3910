#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "spatial/hash/grid.hpp"
#include "spatial/hash/grid_walks.hpp"
#include "spatial/hash/row_sweep.hpp"
#include "spatial/tuned/collectors.hpp"

INLAY_SIMD_BEGIN
namespace inlay::detail::spatial::INLAY_SIMD_PATH {

/// Sweeps each row. An item of another layer, or another index, is looked up as a query would be.
class GridPairs {
public:
    GridPairs(const Grid& grid, PairSink& sink) : grid_(grid), sink_(sink) {}

    void find(Part part) {
        RowSweep rows(grid_, sink_);
        PairCollector<block_size> pairs(grid_.ids.data(), grid_.ids.data(), PairOrder::lower_first,
                                        sink_);
        for_each_row(
            grid_, part,
            [&](const Layer& layer, const Row* row, std::uint32_t first, std::uint32_t end) {
                rows.sweep(layer, row, first, end);
                const std::span earlier(grid_.layers.data(), &layer);
                for (std::uint32_t block = first; block < end && !earlier.empty(); ++block) {
                    const Block& boxes = grid_.blocks[block];
                    for (unsigned lanes = beginning_items(boxes, layer, row); lanes != 0;
                         lanes &= lanes - 1) {
                        look_up(grid_.store(), (block * block_size) + std::countr_zero(lanes),
                                earlier, pairs);
                    }
                }
            });
        pairs.flush();
    }

    void find_with(const Hits& guests, PairOrder order) {
        PairCollector<block_size> pairs(guests.store.ids, grid_.ids.data(), order, sink_);
        for (const std::uint32_t place : guests.places)
            look_up(guests.store, place, grid_.layers, pairs);
        pairs.flush();
    }

private:
    void look_up(Store store, std::uint32_t place, std::span<const Layer> layers,
                 PairCollector<block_size>& pairs) const {
        const auto collect = [&](std::uint32_t block, unsigned mask) {
            pairs.add(place, block * block_size, mask);
            return true;
        };
        for (const Layer& layer : layers)
            if (!GridWalks(grid_).overlapping(layer, store.box(place), collect)) return;
    }

    const Grid& grid_;
    PairSink& sink_;
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
