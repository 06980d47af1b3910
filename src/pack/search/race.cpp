#include "pack/search/race.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "core/parallel.hpp"
#include "pack/search/annealer.hpp"

namespace inlay::detail {
namespace {

/// The likeliest first, for races that cannot afford them all.
constexpr std::array<Opening, 10> openings = {{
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
constexpr Steps finalists = 2;

Steps field_size(const Goal& goal, Steps budget) {
    if (!Sequence::is_reorderable(goal.lots(), goal.may_turn())) return finalists;
    const Steps pairs = budget / (80 * std::ssize(goal.lots()));
    return std::clamp<Steps>(2 * pairs, finalists, openings.size());
}

/// A page filled in columns can make a PNG a tenth larger, as its similar sprites are then out of
/// each other's reach. So columns are tried only where they may gain more than a sliver.
Opening opening_for(const Goal& goal, std::size_t index) {
    const bool is_wasteful =
        goal.pages() == 1 && goal.excess(goal.first_area()) > goal.first_area() / 40;
    const bool columns_may_pay = goal.has_given_rooms() || goal.rules().has_fixed_width() ||
                                 goal.cells() <= 64 || is_wasteful;
    return {goal.keeps_order() ? Sort::input : openings[index].order,
            openings[index].transposed && columns_may_pay};
}

}  // namespace

RaceResult race(const Goal& goal, Steps budget, std::uint64_t seed, Executor* executor) {
    const Steps lots = std::ssize(goal.lots());
    const bool affords_a_pass = budget >= 10 * lots;
    if (!affords_a_pass || (!goal.has_given_rooms() && goal.excess(goal.first_area()) == 0)) {
        return {.plan = std::nullopt, .steps = lots};
    }
    budget = std::min(budget, goal.useful_steps());
    if (budget < 10'000) executor = nullptr;  // Waking a thread would take longer.

    std::vector<std::unique_ptr<Annealer>> field(field_size(goal, budget));
    const Steps scouting = std::min(budget / 3, 600 * lots);
    Steps deadline = scouting / std::ssize(field);
    parallel_for(executor, field.size(), [&](std::size_t index) {
        field[index] =
            std::make_unique<Annealer>(goal, opening_for(goal, index), (seed << 8U) + index);
        field[index]->scout(deadline);
    });

    RaceResult result;
    for (int round = 0;; ++round) {
        for (const auto& annealer : field) {
            const std::optional<Plan>& plan = annealer->plan();
            if (plan && (!result.plan ||
                         score_of(*plan, goal.rules()) < score_of(*result.plan, goal.rules()))) {
                result.plan = plan;
            }
        }
        if (round == rounds || std::ranges::any_of(field, &Annealer::is_finished)) break;

        std::ranges::stable_sort(field, {}, &Annealer::outlook);
        for (int dropped = 0; dropped < 2 && std::ssize(field) > finalists; ++dropped) {
            result.steps += field.back()->steps();
            field.pop_back();
        }
        const Area best_area = result.plan ? goal.page_area(*result.plan) : goal.first_area();
        deadline += (budget - scouting) / rounds / std::ssize(field);
        parallel_for(executor, field.size(), [&](std::size_t index) {
            field[index]->beat(best_area);
            field[index]->anneal(deadline);
        });
    }
    for (const auto& annealer : field) result.steps += annealer->steps();
    return result;
}

}  // namespace inlay::detail
