#include "pack/search/sweep.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/parallel.hpp"
#include "pack/search/beam.hpp"

namespace inlay::detail {
namespace {

constexpr std::size_t beams_in_a_round = 4;

/// About what one unit of width costs.
Steps steps_per_layout(const Goal& goal) {
    return Steps{goal.cells()} * (8 + (goal.cells() / 10));
}

/// Half the beams aim at a perfect fit, where having no room to waste prunes the most.
BeamResult try_beam(const Goal& goal, Area best_area, std::size_t index, std::size_t width,
                    Random random) {
    const bool is_bold = index >= beams_in_a_round / 2 && goal.rules().has_fixed_width();
    const Area row = goal.rules().largest_room().width;
    const Area target = is_bold
                            ? std::min(best_area - goal.excess(best_area) + row - 1, best_area - 1)
                            : best_area - 1;
    Rooms rooms;
    if (!goal.draw(rooms, target, random) && !goal.draw(rooms, best_area - 1, random))
        return {std::nullopt, 8};

    const Beam beam = {.width = width,
                       .transposed = index % 2 == 1,
                       .waste_weight = 8 + (24 * random.fraction()),
                       .segment_weight = 0.1 + (0.4 * random.fraction())};
    return beam_search(goal.lots(), goal.may_turn(), rooms[0], beam);
}

}  // namespace

bool suits_beams(const Goal& goal, Steps budget) {
    // With a free shape each beam is a long shot, so they must be very cheap.
    const int most_cells = goal.rules().has_fixed_width() ? most_beam_cells : 10;
    const Steps least_width = goal.rules().has_fixed_width() ? 16 * goal.cells() : 1000;
    return goal.pages() == 1 && goal.cells() > 1 && goal.cells() <= most_cells &&
           budget / steps_per_layout(goal) >= least_width;
}

std::optional<Sheet> sweep(const Goal& goal, Steps budget, std::uint64_t seed, Executor* executor) {
    budget = std::min(budget, goal.useful_steps());
    const bool has_one_shape = goal.rules().has_fixed_width();
    if (!has_one_shape) executor = nullptr;

    Random random(seed);
    std::optional<Sheet> best;
    Area best_area = goal.first_area();
    for (Steps width = 32; budget > 0 && goal.excess(best_area) > 0;) {
        const std::uint64_t round_seed = random.next();
        std::array<BeamResult, beams_in_a_round> results;
        parallel_for(executor, results.size(), [&](std::size_t index) {
            results[index] = try_beam(goal, best_area, index, static_cast<std::size_t>(width),
                                      Random(round_seed + index));
        });

        const Area area_before = best_area;
        for (BeamResult& result : results) {
            budget -= result.steps;
            if (!result.sheet || goal.page_area({&*result.sheet, 1}) >= best_area) continue;
            best_area = goal.page_area({&*result.sheet, 1});
            best = std::move(result.sheet);
        }
        if (has_one_shape && best_area == area_before) {
            const Steps affordable = budget / steps_per_layout(goal) / std::ssize(results);
            width = std::clamp<Steps>(affordable, 32, std::min<Steps>(3 * width, 16'384));
        }
    }
    return best;
}

}  // namespace inlay::detail
