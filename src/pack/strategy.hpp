#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <inlay/pack.hpp>

#include "pack/page_rules.hpp"

namespace inlay::detail {

/// A room's state, for an observer.
struct Sketch {
    std::vector<Rect> free_zones;
    std::vector<int> baselines;
};

/// With `one_page`, a strategy may stop at the first layout that has no more.
enum class Aim { best, one_page };

/// What a strategy is given. There is at least one cell, and each fits the largest room.
struct PackJob {
    /// In the order in which to take them.
    std::span<const Size> cells;
    /// For each cell, whether it may not turn. Empty if they all may.
    const std::vector<bool>& upright;
    const PageRules& rules;
    const PackOptions& options;
    Executor* executor;
    Aim aim;
    /// Usually empty. It may alter the sketch.
    std::function<void(std::size_t cell, Placement placement, Sketch& sketch)> observer;

    [[nodiscard]] bool stays_upright(std::size_t cell) const {
        return !upright.empty() && upright[cell];
    }

    // Rotation never gives a worse result because a job runs once upright and once free to turn.

    [[nodiscard]] bool can_run_upright() const {
        return std::ranges::all_of(cells,
                                   [&](Size cell) { return cell.fits_in(rules.largest_room()); });
    }
    [[nodiscard]] bool can_gain_by_turning() const {
        return rules.may_rotate() &&
               std::ranges::any_of(cells, [](Size cell) { return cell != cell.transposed(); });
    }
};

/// A strategy returns where each cell lies in its room, leaving no page number unused.
using StrategyFunction = std::vector<Placement> (*)(const PackJob&);

std::vector<Placement> pack_by_search(const PackJob& job);
std::vector<Placement> pack_by_first_fit(const PackJob& job);
std::vector<Placement> pack_by_tree(const PackJob& job);
std::vector<Placement> pack_by_flow(const PackJob& job);
std::vector<Placement> pack_by_flow_up(const PackJob& job);

}  // namespace inlay::detail
