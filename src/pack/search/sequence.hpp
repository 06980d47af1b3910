#pragma once

#include <span>
#include <vector>

#include "pack/search/plan.hpp"

namespace inlay::detail {

/// How a sequence starts out.
struct Opening {
    /// `Sort::input` means by `Lot::kind`.
    Sort order = Sort::height;
    /// Fill the room in columns, by mirroring cells and room in the diagonal.
    bool transposed = false;
};

/// The order in which a pass is offered the lots. A lot that may turn stands in it twice.
struct Sequence {
    struct Entry {
        int lot;
        bool turned;
    };

    /// Past this many entries only `Sort::height` can be searched, and never reordered.
    static constexpr std::size_t most_reorderable = 2560;

    Sequence(std::span<const Lot> lots, bool may_turn, Opening opening);

    [[nodiscard]] static bool is_reorderable(std::span<const Lot> lots, bool may_turn) {
        return lots.size() * (may_turn ? 2 : 1) <= most_reorderable;
    }

    [[nodiscard]] int size() const { return static_cast<int>(cells.size()); }

    void exchange(int a, int b);

    // By position.
    std::vector<Size> cells;
    std::vector<Entry> entries;
    /// Where the same lot stands the other way round; the position itself if nowhere.
    std::vector<int> twins;
};

}  // namespace inlay::detail
