// The `search` strategy: one greedy pass for a first plan, then spells of improvement.
//
// Its two guarantees hold by construction. A higher effort runs the spells of the lower ones first,
// and a job that allows rotation also runs, in full, as one that does not.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "pack/search/best_fit.hpp"
#include "pack/search/improve.hpp"
#include "pack/search/kinds.hpp"
#include "pack/strategy.hpp"

namespace inlay::detail {
namespace {

struct Allowance {
    /// Where pages are free to change shape, which soon finds most of what there is to find.
    Steps free_shape;
    /// Where the width is given, and only the order can help.
    Steps fixed_width;
    Steps per_lot;
    double tolerance;
    /// Fresh starts serve a small job better than one long run, so its budget is split.
    int spells_if_small;
};

/// In the order of `Effort`.
constexpr std::array<Allowance, 3> allowances = {{
    {.free_shape = 40'000,
     .fixed_width = 40'000,
     .per_lot = 4,
     .tolerance = 0.005,
     .spells_if_small = 1},
    {.free_shape = 600'000,
     .fixed_width = 2'400'000,
     .per_lot = 40,
     .tolerance = 0.0005,
     .spells_if_small = 1},
    {.free_shape = 40'000'000,
     .fixed_width = 40'000'000,
     .per_lot = 400,
     .tolerance = 0,
     .spells_if_small = 4},
}};

/// A room as high as allowed, and wide enough for the cells to make a square in it.
Size room_for_a_square(std::span<const Lot> lots, Size largest) {
    double area = 0;
    double width = 0;
    for (const Lot& lot : lots) {
        area += static_cast<double>(lot.cell.area()) * lot.count;
        width = std::max<double>(width, lot.cell.width);
    }
    width = std::max(width, std::sqrt(area));
    return {static_cast<int>(std::min<double>(width, largest.width)), largest.height};
}

Plan first_plan(std::span<const Lot> lots, Terms terms) {
    const PageRules& rules = terms.rules;
    constexpr Area any_waste = std::numeric_limits<Area>::max();
    const Size largest = rules.largest_room();
    BestFit best_fit(lots, terms.may_turn, {terms.keeps_order ? Sort::input : Sort::height});

    if (const Size room = room_for_a_square(lots, largest);
        room != largest && !rules.has_fixed_width()) {
        best_fit.restart();
        best_fit.fill(room, {}, any_waste);
        if (best_fit.is_complete()) return best_fit.plan();
    }
    best_fit.restart();
    while (!best_fit.is_complete()) best_fit.fill(largest, {}, any_waste);
    return best_fit.plan();
}

bool suffices(const Plan& plan, const PackJob& job) {
    return job.aim == Aim::one_page && plan.size() == 1;
}

Plan search(std::span<const Lot> lots, const PackJob& job, bool may_turn) {
    const Terms terms = {job.rules, may_turn, job.options.sort.has_value()};
    Plan plan = first_plan(lots, terms);
    if (suffices(plan, job)) return plan;
    for (std::size_t level = 0; level <= static_cast<std::size_t>(job.options.effort); ++level) {
        const Allowance& allowance = allowances[level];
        const Steps base =
            job.rules.has_fixed_width() ? allowance.fixed_width : allowance.free_shape;
        const int spells = cell_count(lots) <= 256 ? allowance.spells_if_small : 1;
        for (int spell = 0; spell < spells; ++spell) {
            improve(plan, {.terms = terms,
                           .budget = (base + (allowance.per_lot * std::ssize(lots))) / spells,
                           .tolerance = allowance.tolerance,
                           .seed = level + spell,
                           .executor = job.executor});
        }
    }
    return plan;
}

/// The search has no steps to show but its result, which it gives in reading order.
void show_placements(const PackJob& job, std::span<const Placement> placements) {
    std::vector<std::size_t> order(placements.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) {
        const Placement& placement = placements[index];
        return std::tuple(placement.page, placement.rect.y, placement.rect.x);
    });
    for (Sketch nothing; const std::size_t index : order)
        job.observer(index, placements[index], nothing);
}

}  // namespace

std::vector<Placement> pack_by_search(const PackJob& job) {
    // The upright run knows nothing of which cells may turn, so it matches a job without rotation.
    const auto run = [&](bool may_turn) {
        const std::vector<bool> none;
        Kinds kinds(job.cells, may_turn ? job.upright : none, job.options.sort.has_value());
        Plan plan = search(kinds.lots(), job, may_turn);
        return std::pair(std::move(kinds), std::move(plan));
    };
    const bool upright = job.can_run_upright();
    auto best = run(!upright);
    if (upright && job.can_gain_by_turning() && !suffices(best.second, job)) {
        auto turned = run(true);
        if (score_of(turned.second, job.rules) < score_of(best.second, job.rules))
            best = std::move(turned);
    }
    const auto& [kinds, plan] = best;
    std::vector<Placement> placements = kinds.placements(plan);
    if (job.observer) show_placements(job, placements);
    return placements;
}

}  // namespace inlay::detail
