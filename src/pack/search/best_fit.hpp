#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "pack/search/bit_index.hpp"
#include "pack/search/plan.hpp"
#include "pack/search/sequence.hpp"
#include "pack/search/skyline.hpp"
#include "pack/search/tree_index.hpp"

namespace inlay::detail {

/// The variable part of how a pass chooses a cell for a gap, and an end of the gap for it.
struct Taste {
    enum class Level : std::uint8_t { either_neighbour, taller_neighbour, none };
    enum class End : std::uint8_t { taller, left, lower };

    /// With which neighbours a cell narrower than the gap is preferred for being level.
    Level level = Level::either_neighbour;
    /// Where a cell goes that is level with neither.
    End end = End::taller;
    /// This many cells at the head of the sequence go wherever they first fit. It saves long and
    /// large cells from being passed over until no gap can take them.
    int urgent = 0;
};

/// Fills rooms from a sequence of lots, lowest gap first. This is the best-fit heuristic of Burke,
/// Kendall and Whitwell (2004), with scoring after Leung, Zhang and Sim (2011): a gap takes the
/// first cell that matches both its width and a neighbour's height, else the first that matches
/// one of them, else the first that fits. Where none fits, the gap is given up as waste.
class BestFit {
public:
    /// Keeps a view of `lots`.
    BestFit(std::span<const Lot> lots, bool may_turn, Opening opening);

    /// Begins a pass, with every cell unplaced.
    void restart();

    /// Fills one more room, until it is full, the cells run out, or it has wasted more than
    /// `tolerated_waste`, in which case it returns false.
    bool fill(Size room, Taste taste, Area tolerated_waste);

    [[nodiscard]] bool is_complete() const { return unplaced_cells_ == 0; }
    /// What the last room wasted.
    [[nodiscard]] Area waste() const { return waste_; }
    /// What the pass has placed; rooms that took nothing are left out.
    [[nodiscard]] Plan plan() const;

    [[nodiscard]] const Sequence& sequence() const { return sequence_; }
    [[nodiscard]] bool is_unplaced(int position) const {
        return unplaced_[sequence_.entries[position].lot] > 0;
    }
    [[nodiscard]] bool can_reorder() const { return std::holds_alternative<BitIndex>(index_); }
    /// Between passes, swaps two entries of a sequence that can be reordered.
    void exchange(int a, int b);

    /// All the work done so far.
    [[nodiscard]] Steps steps() const { return steps_; }

private:
    /// Cells side by side, as the pass sees the room.
    struct Run {
        int position;
        int count;
        Point corner;
    };

    template <class Index>
    bool fill_from(Index& index, Size room, Taste taste, Area tolerated_waste);

    std::span<const Lot> lots_;
    bool transposed_;
    Sequence sequence_;
    std::variant<BitIndex, TreeIndex> index_;
    Skyline skyline_;
    int cell_count_;
    Steps steps_;

    std::vector<int> unplaced_;
    int unplaced_cells_ = 0;
    Area waste_ = 0;
    std::vector<Run> runs_;
    std::vector<std::size_t> room_ends_;
};

}  // namespace inlay::detail
