#pragma once

#include <span>
#include <vector>

#include <inlay/pack.hpp>

#include "pack/page_rules.hpp"

namespace inlay::detail {

/// What a strategy is given. There is at least one cell, and each fits the largest room.
struct PackJob {
    std::span<const Size> cells;
    const PageRules& rules;
    const PackOptions& options;
    Executor* executor;
};

/// A strategy returns where each cell lies in its room, leaving no page number unused.
using StrategyFunction = std::vector<Placement> (*)(const PackJob&);

std::vector<Placement> pack_by_search(const PackJob& job);

}  // namespace inlay::detail
