#include "spatial/hash/hash_index.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "spatial/hash/grid_check.hpp"
#include "spatial/hash/layer_plan.hpp"

namespace inlay::detail::spatial {

HashIndex::HashIndex(SpatialHashOptions options)
    : given_cell_size_(0 < options.cell_size && options.cell_size < infinity ? options.cell_size
                                                                             : 0) {}

void HashIndex::clear() {
    items.size = 0;
    sorted_ = 0;
    grid_.layers.clear();
    grid_.rows.clear();
}

void HashIndex::reserve(std::size_t count) {
    items.make_room(count);
    reserve_scratch();
    make_room(grid_, blocks_for(count + (count / 2)) + grid_.rows.capacity(), 0);
}

// These buffers are small, and what a frame needs of them varies a lot. This is enough for a world
// that is not thin, with boxes that are mostly of a size.
void HashIndex::reserve_scratch() {
    if (std::exchange(scratch_is_for_, items.ids.size()) == items.ids.size()) return;
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(items.ids.size())));
    const std::size_t rows = (4 * side) + 32;
    grid_.layers.reserve(16);
    grid_.rows.reserve(rows);
    for (ItemList& list : oversize_) list.make_room(side + most_unsorted_items);
    make_room(scratch_.tallies, 2 * rows);
    make_room(scratch_.sorters, 1);
    scratch_.sorters[0].make_room(std::min(items.ids.size(), 8 * side), 0);
}

float HashIndex::cell_size() const {
    return given_cell_size_ > 0 || grid_.layers.empty() ? given_cell_size_
                                                        : grid_.layers.front().row_height;
}

void HashIndex::settle(Executor* executor) {
    if (sorted_ == items.size) return;
    reserve_scratch();
    drop_small_layers();

    ItemSpan waiting = items.from(sorted_);
    for (float row_height = given_cell_size_; waiting.size > 0; row_height = 0) {
        const std::uint32_t first_block = grid_.block_count();
        Layer layer = plan_layer(waiting, row_height, grid_.rows);
        layer.first_item = static_cast<std::uint32_t>(sorted_);
        grid_.layers.push_back(layer);

        std::swap(oversize_[0], oversize_[1]);
        fill_layer({.grid = &grid_,
                    .first_block = first_block,
                    .items = waiting,
                    .oversize = oversize_.data(),
                    .scratch = &scratch_,
                    .executor = if_threads_pay(executor, waiting.size)});
        waiting = oversize_[0].from(0);
    }
    sorted_ = items.size;
}

// The logarithmic method of Bentley and Saxe: the items of a batch are sorted again with the new
// ones unless they far outnumber them. So there are few batches, and no item is sorted often.
void HashIndex::drop_small_layers() {
    while (!grid_.layers.empty()) {
        const std::size_t first = grid_.layers.back().first_item;
        if (sorted_ - first >= std::max(8 * (items.size - sorted_), most_unsorted_items)) return;
        while (!grid_.layers.empty() && grid_.layers.back().first_item == first) {
            grid_.rows.resize(grid_.layers.back().first_row);
            grid_.layers.pop_back();
        }
        sorted_ = first;
    }
}

IndexStatistics HashIndex::statistics() const {
    IndexStatistics statistics{.cells = grid_.rows.size() - grid_.layers.size(),
                               .depth = static_cast<int>(grid_.layers.size())};
    for (const Block& block : std::span(grid_.blocks).first(grid_.block_count())) {
        statistics.entries += block_size - std::ranges::count(block.min[0], infinity);
    }
    statistics.bytes = sizeof(*this) + items.bytes() + oversize_[0].bytes() + oversize_[1].bytes() +
                       bytes_held(grid_.layers, grid_.rows, grid_.blocks, grid_.ids, grid_.starts,
                                  grid_.reaches, scratch_.tallies, scratch_.sorters);
    for (const RowScratch& sorter : scratch_.sorters) statistics.bytes += sorter.bytes();
    return statistics;
}

std::string HashIndex::find_fault() const {
    return find_grid_fault(grid_, items.from(0));
}

}  // namespace inlay::detail::spatial
