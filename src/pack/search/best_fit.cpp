#include "pack/search/best_fit.hpp"

#include <algorithm>

namespace inlay::detail {
namespace {

using Gap = Skyline::Gap;

std::variant<BitIndex, TreeIndex> index_over(const Sequence& sequence, bool reorderable) {
    if (reorderable) return BitIndex(sequence.cells);
    return TreeIndex(sequence.cells);
}

template <class Index>
int choose_cell(const Index& index, const Gap& gap, int headroom, Taste taste) {
    const Size space = {gap.width, headroom};
    const int first = index.first_within(space);
    if (first == no_position || first < taste.urgent) return first;

    const Size to_taller = {gap.width, std::max(gap.left_rise, gap.right_rise)};
    const Size to_lower = {gap.width, std::min(gap.left_rise, gap.right_rise)};
    if (const int snug = index.first_as_wide(space); snug != no_position) {
        const int flush = std::min(index.first_equal(to_taller), index.first_equal(to_lower));
        return flush != no_position ? flush : snug;
    }

    int level = no_position;
    if (taste.level != Taste::Level::none) level = index.first_as_high(to_taller);
    if (taste.level == Taste::Level::either_neighbour) {
        level = std::min(level, index.first_as_high(to_lower));
    }
    return level != no_position ? level : first;
}

bool goes_right(Size cell, const Gap& gap, Taste taste) {
    if (cell.height == gap.left_rise) return false;
    if (cell.height == gap.right_rise) return true;
    if (taste.end == Taste::End::taller) return gap.right_rise > gap.left_rise;
    return taste.end == Taste::End::lower && gap.right_rise < gap.left_rise;
}

/// How many equal cells to lay side by side in one step. The end of the gap is left to be scored
/// afresh, since another cell may close it exactly.
int run_length(Size cell, int available, int gap_width) {
    if (available == 1) return 1;
    const int fitting = gap_width / cell.width;
    return std::clamp(gap_width % cell.width == 0 ? fitting : fitting - 1, 1, available);
}

}  // namespace

BestFit::BestFit(std::span<const Lot> lots, bool may_turn, Opening opening)
    : lots_(lots),
      transposed_(opening.transposed),
      sequence_(lots, may_turn, opening),
      index_(index_over(sequence_, Sequence::is_reorderable(lots, may_turn))),
      cell_count_(cell_count(lots)),
      steps_(64 + (Steps{3} * sequence_.size())),
      unplaced_(lots.size()) {}

void BestFit::restart() {
    std::visit([](auto& index) { index.restore(); }, index_);
    std::ranges::transform(lots_, unplaced_.begin(), &Lot::count);
    unplaced_cells_ = cell_count_;
    waste_ = 0;
    runs_.clear();
    room_ends_.clear();
    steps_ += 4 + (sequence_.size() / 32);
}

bool BestFit::fill(Size room, Taste taste, Area tolerated_waste) {
    if (transposed_) room = room.transposed();
    const bool tolerated = std::visit(
        [&](auto& index) { return fill_from(index, room, taste, tolerated_waste); }, index_);
    room_ends_.push_back(runs_.size());
    return tolerated;
}

template <class Index>
bool BestFit::fill_from(Index& index, Size room, Taste taste, Area tolerated_waste) {
    skyline_.reset(room);
    Steps gaps = 0;
    Area waste = 0;
    for (; unplaced_cells_ > 0 && waste <= tolerated_waste; ++gaps) {
        const Gap gap = skyline_.lowest();
        if (gap.y == room.height) break;

        const int position = choose_cell(index, gap, room.height - gap.y, taste);
        if (position == no_position) {
            const Size hole = {gap.width, std::min(gap.left_rise, gap.right_rise)};
            waste += hole.area();
            skyline_.raise(hole, false);
            continue;
        }

        const Size cell = sequence_.cells[position];
        int& unplaced = unplaced_[sequence_.entries[position].lot];
        const int count = run_length(cell, unplaced, gap.width);
        const int width = count * cell.width;
        const bool at_right = goes_right(cell, gap, taste);
        runs_.push_back({position, count, {at_right ? gap.x + gap.width - width : gap.x, gap.y}});
        skyline_.raise({width, cell.height}, at_right);

        unplaced_cells_ -= count;
        unplaced -= count;
        if (unplaced == 0) {
            index.remove(position);
            index.remove(sequence_.twins[position]);
        }
    }
    steps_ += gaps * (8 + index.depth()) / 8;
    waste_ = waste;
    return waste <= tolerated_waste;
}

Plan BestFit::plan() const {
    Plan plan;
    std::vector<Block> blocks;
    std::size_t next = 0;
    for (const std::size_t end : room_ends_) {
        for (blocks.clear(); next < end; ++next) {
            const auto [position, count, corner] = runs_[next];
            const auto [lot, turned] = sequence_.entries[position];
            const Size cell = sequence_.cells[position];
            const int length = count * cell.width;
            const Rect area = transposed_ ? Rect{corner.y, corner.x, cell.height, length}
                                          : Rect{corner.x, corner.y, length, cell.height};
            blocks.push_back({area, transposed_ ? cell.transposed() : cell, lots_[lot].kind, turned,
                              lots_[lot].stays_upright});
        }
        if (!blocks.empty()) plan.emplace_back(blocks);
    }
    return plan;
}

void BestFit::exchange(int a, int b) {
    if (auto* index = std::get_if<BitIndex>(&index_)) {
        index->exchange(a, sequence_.cells[a], b, sequence_.cells[b]);
        sequence_.exchange(a, b);
    }
}

}  // namespace inlay::detail
