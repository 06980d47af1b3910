#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pack/page_rules.hpp"
#include "pack/score.hpp"

namespace inlay::detail {

/// The unit of effort: about the work of one look at a gap in a small job.
using Steps = std::int64_t;

/// What holds throughout one run of the search.
struct Terms {
    const PageRules& rules;
    bool may_turn;
    /// Sequences start in the order of the kinds, not in orders of the search's own.
    bool keeps_order;
};

/// Some cells of one size. The search never tells equal cells apart.
struct Lot {
    /// Upright.
    Size cell;
    int count = 0;
    /// Numbers the distinct sizes of the job.
    int kind = 0;
    /// Whatever the terms allow.
    bool stays_upright = false;
};

/// A row or a column of equal cells, in place.
struct Block {
    Rect area;
    /// As placed.
    Size cell;
    int kind = 0;
    bool turned = false;
    bool stays_upright = false;
};

/// The contents of one page.
struct Sheet {
    std::vector<Block> blocks;
    /// The least room that holds the blocks.
    Size extent;
    Area filled = 0;

    explicit Sheet(std::span<const Block> placed);
};

using Plan = std::vector<Sheet>;

Score score_of(std::span<const Sheet> sheets, const PageRules& rules);

/// The sheets' cells, one lot for each kind.
std::vector<Lot> lots_of(std::span<const Sheet> sheets);

/// Splits the lots of a small job, so that a sequence can spread equal cells out.
std::vector<Lot> in_parts(std::span<const Lot> lots);

int cell_count(std::span<const Lot> lots);

/// Only for lots that are known to fit on a few pages; others may overflow.
Area cell_area(std::span<const Lot> lots);

}  // namespace inlay::detail
