#pragma once

#include <span>
#include <vector>

#include "pack/search/plan.hpp"

namespace inlay::detail {

/// Groups a job's cells by size, and later hands a plan's places back out to them.
class Kinds {
public:
    /// Sizes are numbered as they first appear if `keep_order`. Otherwise the tallest is first, and
    /// nothing depends on the order of the input.
    /// Cells that are marked in `upright`, which may be empty, are kinds of their own.
    Kinds(std::span<const Size> cells, const std::vector<bool>& upright, bool keep_order);

    /// One lot for each size.
    [[nodiscard]] std::span<const Lot> lots() const { return lots_; }

    /// Equal cells take their places in input order, row by row. Related sprites then stand side by
    /// side, where a PNG can compress one against the other.
    [[nodiscard]] std::vector<Placement> placements(const Plan& plan) const;

private:
    std::vector<Lot> lots_;
    /// Input indices, kind by kind.
    std::vector<int> members_;
};

}  // namespace inlay::detail
