#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <span>

#include "spatial/hash/grid.hpp"
#include "spatial/pair_sink.hpp"
#include "spatial/tuned/lanes.hpp"

INLAY_SIMD_BEGIN
namespace inlay::detail::spatial::INLAY_SIMD_PATH {

/// Finds the pairs within rows. Each of a block's eight boxes is tested against the box one place
/// after it, then two places, and so on while any of those starts within its reach.
///
/// Two boxes can share several rows, but only in the first is either of them not a continuation.
class RowSweep {
public:
    RowSweep(const Grid& grid, PairSink& sink) : grid_(grid), sink_(sink) {}

    /// Writes the pairs whose earlier box is in these blocks of the row.
    void sweep(const Layer& layer, const Row* row, std::uint32_t first, std::uint32_t end) {
        along_ = layer.along;
        top_ = row->top;
        row_end_ = row[1].first_block;
        for (; first < end; first += stretch) sweep_stretch(first, std::min(stretch, end - first));
    }

private:
    /// The blocks that are swept together.
    static constexpr std::uint32_t stretch = 64;
    /// How many places further a round looks.
    static constexpr std::uint32_t round_steps = 4;
    /// How many blocks further the window holds than the stretch.
    static constexpr std::uint32_t lookahead = 3;
    static constexpr std::size_t window_size = std::size_t{stretch + lookahead + 1} * block_size;

    // Every block has a round before any has another, so no branch depends on which need one.
    void sweep_stretch(std::uint32_t first, std::uint32_t count) {
        std::array<std::uint32_t, stretch> unfinished;
        std::iota(unfinished.begin(), unfinished.end(), 0);
        for (std::uint32_t ahead = first; count > 0; ahead += lookahead) {
            fill_window(ahead, unfinished[0], unfinished[count - 1] + lookahead + 2);
            for (std::uint32_t done = 0; done < lookahead * block_size && count > 0;
                 done += round_steps) {
                std::uint32_t kept = 0;
                for (const std::uint32_t block : std::span(unfinished).first(count)) {
                    unfinished[kept] = block;
                    kept += play_round(first + block, (block * block_size) + done + 1) ? 1 : 0;
                }
                count = kept;
            }
        }
    }

    /// Tests a block against the window from `place` on. Returns whether it needs another round.
    bool play_round(std::uint32_t block, std::size_t place) {
        const BlockLanes boxes = turned(grid_.blocks[block]);
        const Id* const ids = &grid_.ids[block * std::size_t{block_size}];
        const F32x8 top = F32x8::all(top_);
        const F32x8 lowest_partner = select(boxes.min_y < top, top, F32x8::all(-infinity));

        Pair* pairs = sink_.room(std::size_t{round_steps} * block_size);
        for (std::uint32_t step = 0; step < round_steps; ++step, ++place) {
            const BlockLanes others{
                F32x8::load(&min_along_[place]), F32x8::load(&min_across_[place]),
                F32x8::load(&max_along_[place]), F32x8::load(&max_across_[place])};
            const unsigned mask = bits(boxes.overlap(others) & (lowest_partner <= others.min_y));
            pairs += simd::INLAY_SIMD_PATH::store_pairs(ids, &ids_[place], mask, pairs);
        }
        sink_.written(pairs);
        return bits(F32x8::load(&starts_[place]) <= boxes.max_x) != 0;
    }

    /// With x along the row.
    [[nodiscard]] BlockLanes turned(const Block& block) const {
        return {load(block.min[along_]), load(block.min[1 - along_]), load(block.max[along_]),
                load(block.max[1 - along_])};
    }

    /// Copies the blocks from `origin + first` up to `origin + end`. Past the row they are empty.
    void fill_window(std::uint32_t origin, std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t i = first; i < end; ++i) {
            const std::uint32_t block = origin + i;
            const std::size_t place = i * std::size_t{block_size};
            const BlockLanes boxes =
                block < row_end_ ? turned(grid_.blocks[block]) : BlockLanes::all(no_box);
            boxes.min_x.store(&min_along_[place]);
            boxes.min_y.store(&min_across_[place]);
            boxes.max_x.store(&max_along_[place]);
            boxes.max_y.store(&max_across_[place]);
            std::memcpy(&ids_[place],
                        &grid_.ids[std::min(block, row_end_) * std::size_t{block_size}],
                        block_size * sizeof(Id));
            const F32x8 later =
                F32x8::all(block + 1 < row_end_ ? grid_.starts[block + 1] : infinity);
            min(smallest_onward(boxes.min_x), later).store(&starts_[place]);
        }
    }

    const Grid& grid_;
    PairSink& sink_;
    std::size_t along_ = 0;
    float top_ = 0;
    std::uint32_t row_end_ = 0;

    // The *window* is a copy of some blocks that can be read from any place on.
    alignas(64) std::array<float, window_size> min_along_;
    std::array<float, window_size> min_across_;
    std::array<float, window_size> max_along_;
    std::array<float, window_size> max_across_;
    /// As the grid's, but for each place.
    std::array<float, window_size> starts_;
    std::array<Id, window_size> ids_;
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
