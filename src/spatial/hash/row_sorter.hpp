#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

#include "spatial/hash/hash_index.hpp"
#include "spatial/hash/layer_plan.hpp"
#include "spatial/tuned/lanes.hpp"

INLAY_SIMD_BEGIN
namespace inlay::detail::spatial::INLAY_SIMD_PATH {

/// Turns a row's boxes into blocks. They need only be roughly in order: `starts` and `reaches` keep
/// the searches exact whatever the order.
class RowSorter {
public:
    RowSorter(Grid& grid, std::size_t along, RowScratch& scratch)
        : grid_(&grid), along_(along), scratch_(&scratch) {}

    /// The row's blocks hold `count` plain boxes, one after another, and its ids match them.
    void sort(std::uint32_t first_block, std::uint32_t count) {
        if (count == 0) return;
        ItemList& items = scratch_->items;
        std::memcpy(static_cast<void*>(items.boxes.data()), &grid_->blocks[first_block],
                    count * sizeof(Box));
        std::copy_n(&grid_->ids[first_block * std::size_t{block_size}], count, items.ids.data());
        items.boxes[count] = no_box;

        const std::span order(scratch_->numbers.data(),
                              blocks_for(count) * std::size_t{block_size});
        std::iota(order.begin(), order.begin() + count, 0);
        std::fill(order.begin() + count, order.end(), count);
        if (count > 2 * block_size) refine(order.first(count), order.data() + order.size(), 0);
        write_blocks(first_block, order);
    }

private:
    static constexpr int deepest_refinement = 3;
    static constexpr std::uint32_t crowd = 24;

    [[nodiscard]] float position(std::uint32_t item) const {
        return coordinate(scratch_->items.boxes[item].min, along_);
    }

    /// Counting-sorts `order` into columns of one width, then each crowded column likewise.
    /// `spare` is the start of the numbers that are not in use.
    void refine(std::span<std::uint32_t> order, std::uint32_t* spare, int depth) {
        const auto count = static_cast<std::uint32_t>(order.size());
        const std::uint32_t column_count = count / 2;
        std::uint32_t* const ends = spare;
        std::uint32_t* const unsorted = ends + column_count;
        std::uint32_t* const columns = unsorted + count;
        if (!find_columns(order, column_count, columns)) return;

        std::fill_n(ends, column_count, 0);
        for (std::uint32_t i = 0; i < count; ++i) ++ends[columns[i]];
        std::uint32_t fullest = 0;
        for (std::uint32_t column = 0, start = 0; column < column_count; ++column) {
            fullest = std::max(fullest, ends[column]);
            start += std::exchange(ends[column], start);
        }
        std::ranges::copy(order, unsorted);
        for (std::uint32_t i = 0; i < count; ++i) order[ends[columns[i]]++] = unsorted[i];
        if (fullest <= crowd) return;

        for (std::uint32_t column = 0, start = 0; column < column_count; start = ends[column++]) {
            if (ends[column] - start <= crowd) continue;
            const std::span crowded = order.subspan(start, ends[column] - start);
            if (depth < deepest_refinement) {
                refine(crowded, unsorted, depth + 1);
            } else {
                sort_fully(crowded);
            }
        }
    }

    /// False if the items all begin at one position.
    bool find_columns(std::span<const std::uint32_t> items, std::uint32_t column_count,
                      std::uint32_t* columns) {
        float* const positions = scratch_->positions.data();
        for (std::size_t i = 0; i < items.size(); ++i) positions[i] = position(items[i]);
        F32x8::all(positions[0]).store(positions + items.size());

        F32x8 lows = F32x8::all(infinity);
        F32x8 highs = F32x8::all(-infinity);
        for (std::size_t i = 0; i < items.size(); i += block_size) {
            lows = min(lows, F32x8::load(positions + i));
            highs = max(highs, F32x8::load(positions + i));
        }
        const float low = smallest(lows);
        const double length = double{largest(highs)} - low;
        if (length == 0) return false;

        const F32x8 scale = F32x8::all(std::max(saturated(column_count / length), 1e-37F));
        const F32x8 last = F32x8::all(static_cast<float>(std::min(column_count - 1, 1U << 24U)));
        for (std::size_t i = 0; i < items.size(); i += block_size) {
            min((F32x8::load(positions + i) - F32x8::all(low)) * scale, last)
                .store_truncated(columns + i);
        }
        return true;
    }

    void sort_fully(std::span<std::uint32_t> order) const {
        std::ranges::sort(order, {},
                          [&](std::uint32_t item) { return std::tuple(position(item), item); });
    }

    void write_blocks(std::uint32_t first, std::span<const std::uint32_t> order) {
        const Box* const boxes = scratch_->items.boxes.data();
        const Id* const ids = scratch_->items.ids.data();
        Id* const sorted_ids = &grid_->ids[first * std::size_t{block_size}];
        Block* const blocks = &grid_->blocks[first];
        float* const starts = &grid_->starts[first];
        float* const reaches = &grid_->reaches[first];
        const std::size_t count = order.size() / block_size;
        const bool along_x = along_ == 0;

        float reach = -infinity;
        for (std::size_t block = 0; block < count; ++block) {
            const std::uint32_t* const items = &order[block * block_size];
            const BlockLanes lanes = gather([&](std::size_t lane) { return &boxes[items[lane]]; });
            for (std::size_t lane = 0; lane < block_size; ++lane) {
                sorted_ids[(block * block_size) + lane] = ids[items[lane]];
            }
            lanes.store(blocks[block]);
            starts[block] = smallest(along_x ? lanes.min_x : lanes.min_y);
            reach = std::max(reach, largest(along_x ? lanes.max_x : lanes.max_y));
            reaches[block] = reach;
        }
        float start = infinity;
        for (std::size_t block = count; block-- > 0;) {
            start = std::min(start, starts[block]);
            starts[block] = start;
        }
    }

    Grid* grid_;
    std::size_t along_;
    RowScratch* scratch_;
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
