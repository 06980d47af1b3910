#include "spatial/hash/hash_index.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "core/parallel.hpp"
#include "spatial/hash/grid_check.hpp"
#include "spatial/hash/layer_plan.hpp"

namespace inlay::detail::spatial {

namespace {

/// Closes the gaps that this leaves, and returns the new end.
std::size_t drop_invalid(ItemList& items, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
        if (!is_valid(items.boxes[i])) continue;
        items.ids[first] = items.ids[i];
        items.boxes[first++] = items.boxes[i];
    }
    // Boxes are read a little past the last, where a NaN must not be left.
    std::fill(&items.boxes[first], &items.boxes[end], Box{});
    return first;
}

}  // namespace

HashIndex::HashIndex(SpatialHashOptions options)
    : given_cell_size_(0 < options.cell_size && options.cell_size < infinity ? options.cell_size
                                                                             : 0) {}

bool HashIndex::insert(Item item) {
    if (!begin_adding(1)) return false;
    intake_.ids[intake_.size] = item.id;
    intake_.boxes[intake_.size++] = item.box;
    intake_.room = items_.ids.size();
    return true;
}

std::size_t HashIndex::insert_many(std::size_t count, Filler fill, Executor* executor) {
    if (!begin_adding(count)) return 0;
    const std::size_t first = size();
    std::atomic<bool> all_valid = true;
    {
        const auto holding = gate.hold();
        const std::size_t parts = std::min<std::size_t>((count / 8192) + 1, 64);
        parallel_for(if_threads_pay(executor, count), parts, [&](std::size_t number) {
            const Part part{number, parts};
            constexpr std::size_t batch = 1024;
            for (std::size_t i = part.begin(count); i < part.end(count); i += batch) {
                const std::span boxes(&items_.boxes[first + i],
                                      std::min(batch, part.end(count) - i));
                fill(i, {&items_.ids[first + i], boxes.size()}, boxes);
                if (!are_valid(boxes)) all_valid = false;
            }
        });
    }
    if (!begin_change()) return 0;
    intake_.size = all_valid ? first + count : drop_invalid(items_, first, first + count);
    return size() - first;
}

bool HashIndex::clear() {
    if (!begin_change()) return false;
    intake_.size = 0;
    sorted_ = 0;
    grid_.layers.clear();
    grid_.rows.clear();
    return true;
}

bool HashIndex::reserve(std::size_t count) {
    if (count > max_index_size || !begin_change()) return false;
    make_item_room(count, 0);
    reserve_scratch();
    make_room(grid_, blocks_for(count + (count / 2)) + grid_.rows.capacity(), 0);
    return true;
}

bool HashIndex::begin_change() {
    if (!gate.begin_change()) return false;
    intake_.room = 0;
    return true;
}

bool HashIndex::begin_adding(std::size_t count) {
    if (count > max_index_size - size() || !begin_change()) return false;
    const std::size_t needed = size() + count;
    make_item_room(needed, std::min(grown(needed), max_index_size) - needed);
    return true;
}

void HashIndex::make_item_room(std::size_t needed, std::size_t spare) {
    items_.make_room(needed, spare);
    intake_.ids = items_.ids.data();
    intake_.boxes = items_.boxes.data();
}

// These buffers are small, and what a frame needs of them varies a lot. This is enough for a world
// that is not thin, with boxes that are mostly of a size.
void HashIndex::reserve_scratch() {
    if (std::exchange(scratch_is_for_, items_.ids.size()) == items_.ids.size()) return;
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(items_.ids.size())));
    const std::size_t rows = (4 * side) + 32;
    grid_.layers.reserve(16);
    grid_.rows.reserve(rows);
    make_room(grid_.signposts, grid_.rows.capacity());
    for (ItemList& list : oversize_) list.make_room(side + most_unsorted_items);
    make_room(scratch_.tallies, 2 * rows);
    make_room(scratch_.sorters, 1);
    scratch_.sorters[0].make_room(std::min(items_.ids.size(), 8 * side), 0);
}

float HashIndex::cell_size() const {
    return given_cell_size_ > 0 || grid_.layers.empty() ? given_cell_size_
                                                        : grid_.layers.front().row_height;
}

void HashIndex::settle(Executor* executor) {
    intake_.room = 0;
    if (sorted_ == size()) return;
    reserve_scratch();
    drop_small_layers();

    ItemSpan waiting = items_.span(sorted_, size());
    for (float row_height = given_cell_size_; waiting.size > 0; row_height = 0) {
        const std::uint32_t first_block = grid_.block_count();
        Layer layer = plan_layer(waiting, row_height, grid_.rows);
        layer.first_item = static_cast<std::uint32_t>(sorted_);
        grid_.layers.push_back(layer);
        make_room(grid_.signposts, grid_.rows.capacity());

        std::swap(oversize_[0], oversize_[1]);
        const std::size_t oversize =
            fill_layer({.grid = &grid_,
                        .first_block = first_block,
                        .items = waiting,
                        .oversize = oversize_.data(),
                        .scratch = &scratch_,
                        .executor = if_threads_pay(executor, waiting.size)});
        waiting = oversize_[0].span(0, oversize);
    }
    sorted_ = size();
}

// The logarithmic method of Bentley and Saxe: the items of a batch are sorted again with the new
// ones unless they far outnumber them. So there are few batches, and no item is sorted often.
void HashIndex::drop_small_layers() {
    while (!grid_.layers.empty()) {
        const std::size_t first = grid_.layers.back().first_item;
        if (sorted_ - first >= std::max(8 * (size() - sorted_), most_unsorted_items)) return;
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
    statistics.bytes =
        sizeof(*this) + items_.bytes() + oversize_[0].bytes() + oversize_[1].bytes() +
        bytes_held(grid_.layers, grid_.rows, grid_.signposts, grid_.blocks, grid_.ids, grid_.starts,
                   grid_.reaches, scratch_.tallies, scratch_.sorters);
    for (const RowScratch& sorter : scratch_.sorters) statistics.bytes += sorter.bytes();
    return statistics;
}

const char* HashIndex::find_fault() const {
    return find_grid_fault(grid_, items_.span(0, size()));
}

}  // namespace inlay::detail::spatial
