#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "spatial/hash/grid.hpp"
#include "spatial/hash/grid_walks.hpp"
#include "spatial/tuned/collectors.hpp"

INLAY_SIMD_BEGIN
namespace inlay::detail::spatial::INLAY_SIMD_PATH {

/// Sweeps each row, testing a block against itself and those that start within its reach.
/// Two boxes can share several rows, but only in the first is either of them not a continuation.
class GridPairs {
public:
    GridPairs(const Grid& grid, PairSink& sink)
        : grid_(grid), pairs_(grid.ids.data(), grid.ids.data(), sink) {}

    void find(Part part) {
        for_each_row(
            grid_, part,
            [&](const Layer& layer, const Row* row, std::uint32_t first, std::uint32_t end) {
                sweep(layer, row, first, end);
                for (const Layer& earlier : std::span(grid_.layers.data(), &layer)) {
                    for (auto block = first; block < end; ++block)
                        look_up(layer, row, block, earlier);
                }
            });
        pairs_.flush();
    }

private:
    /// Bit i of `mask` becomes bit 8i.
    static std::uint64_t spread(std::uint64_t mask) {
        constexpr std::uint64_t each_byte = 0x0101010101010101U;
        return ((((mask * each_byte) & 0x8040201008040201U) + (0x7F * each_byte)) >> 7U) &
               each_byte;
    }

    void sweep(const Layer& layer, const Row* row, std::uint32_t first, std::uint32_t end) {
        const Block* const blocks = grid_.blocks.data();
        const float* const starts = grid_.starts.data();
        const std::uint32_t row_end = row[1].first_block;
        const std::size_t along = layer.along;
        const auto continuing = [across = layer.across(), top = row->top](const Block& block) {
            return beginning_in_row(block, across, top) ^ 0xFFU;
        };

        for (std::uint32_t a = first; a < end; ++a) {
            const std::uint64_t a_continuing = spread(continuing(blocks[a]));
            const float reach = largest(load(blocks[a].max[along]));
            pairs_.add(a * block_size, a * block_size,
                       overlapping_pairs(blocks[a]) & ~(a_continuing * continuing(blocks[a])));
            for (std::uint32_t b = a + 1; b < row_end && starts[b] <= reach; ++b) {
                pairs_.add(a * block_size, b * block_size,
                           overlapping_pairs(blocks[a], blocks[b]) &
                               ~(a_continuing * continuing(blocks[b])));
            }
        }
    }

    /// Pairs the items that begin in a block with those of another layer.
    void look_up(const Layer& layer, const Row* row, std::uint32_t block, const Layer& other) {
        const Block& boxes = grid_.blocks[block];
        unsigned items = occupied(boxes) & beginning_in_row(boxes, layer.across(), row->top);
        for (; items != 0; items &= items - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(items));
            const auto collect = [&](std::uint32_t other_block, unsigned mask) {
                pairs_.add((block * block_size) + lane, other_block * block_size, mask);
                return true;
            };
            GridWalks(grid_).overlapping(other, boxes.get(lane), collect);
        }
    }

    const Grid& grid_;
    PairCollector<block_size> pairs_;
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
