#include "pack/search/multi_start.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "core/parallel.hpp"
#include "pack/search/annealer.hpp"

namespace inlay::detail {
namespace {

/// The most often successful first, as a small budget uses only the first few.
constexpr std::array<StartOrder, 10> start_orders = {{
    {Sort::height, false},
    {Sort::height, true},
    {Sort::perimeter, false},
    {Sort::width, false},
    {Sort::area, false},
    {Sort::width, true},
    {Sort::perimeter, true},
    {Sort::long_side, false},
    {Sort::area, true},
    {Sort::long_side, true},
}};

constexpr int rounds = 6;
constexpr Steps min_annealers = 2;

Steps annealer_count(const Goal& goal, Steps budget) {
    if (!Sequence::is_reorderable(goal.groups(), goal.may_rotate())) return min_annealers;
    const Steps pairs = budget / (80 * std::ssize(goal.groups()));
    return std::clamp<Steps>(2 * pairs, min_annealers, start_orders.size());
}

/// Filling a page in columns can make its PNG a tenth larger, as similar sprites end up too far
/// apart to compress. So columns are tried only where they may save significant area.
StartOrder start_order_for(const Goal& goal, std::size_t index) {
    const bool is_wasteful =
        goal.pages() == 1 && goal.excess(goal.initial_area()) > goal.initial_area() / 40;
    const bool try_columns = goal.has_fixed_bins() || goal.rules().has_fixed_width() ||
                             goal.cells() <= 64 || is_wasteful;
    return {goal.keeps_order() ? Sort::input : start_orders[index].order,
            start_orders[index].transposed && try_columns};
}

}  // namespace

AnnealResult anneal_multi_start(const Goal& goal, Steps budget, std::uint64_t seed,
                                Executor* executor) {
    const Steps groups = std::ssize(goal.groups());
    const bool enough_for_one_pass = budget >= 10 * groups;
    if (!enough_for_one_pass || (!goal.has_fixed_bins() && goal.excess(goal.initial_area()) == 0)) {
        return {.solution = std::nullopt, .steps = groups};
    }
    budget = std::min(budget, goal.max_useful_steps());
    if (budget < 10'000) executor = nullptr;  // Waking a thread would take longer.

    std::vector<std::unique_ptr<Annealer>> annealers(
        static_cast<std::size_t>(annealer_count(goal, budget)));
    const Steps random_search_steps = std::min(budget / 3, 600 * groups);
    Steps step_limit = random_search_steps / std::ssize(annealers);
    parallel_for(executor, annealers.size(), [&](std::size_t index) {
        annealers[index] =
            std::make_unique<Annealer>(goal, start_order_for(goal, index), (seed << 8U) + index);
        annealers[index]->random_search(step_limit);
    });

    AnnealResult result;
    for (int round = 0;; ++round) {
        for (const auto& annealer : annealers) {
            const std::optional<Solution>& solution = annealer->solution();
            if (solution && (!result.solution || score_of(*solution, goal.rules()) <
                                                     score_of(*result.solution, goal.rules()))) {
                result.solution = solution;
            }
        }
        if (round == rounds || std::ranges::any_of(annealers, &Annealer::is_finished)) break;

        std::ranges::stable_sort(annealers, {}, &Annealer::estimated_area);
        for (int dropped = 0; dropped < 2 && std::ssize(annealers) > min_annealers; ++dropped) {
            result.steps += annealers.back()->steps();
            annealers.pop_back();
        }
        const Area best_area =
            result.solution ? goal.page_area(*result.solution) : goal.initial_area();
        step_limit += (budget - random_search_steps) / rounds / std::ssize(annealers);
        parallel_for(executor, annealers.size(), [&](std::size_t index) {
            annealers[index]->set_best_area(best_area);
            annealers[index]->anneal(step_limit);
        });
    }
    for (const auto& annealer : annealers) result.steps += annealer->steps();
    return result;
}

}  // namespace inlay::detail
