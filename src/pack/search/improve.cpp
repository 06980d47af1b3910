#include "pack/search/improve.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "core/parallel.hpp"
#include "pack/search/goal.hpp"
#include "pack/search/page_bound.hpp"
#include "pack/search/race.hpp"
#include "pack/search/sweep.hpp"

namespace inlay::detail {
namespace {

void sort_fullest_first(Plan& plan) {
    std::ranges::stable_sort(plan, std::greater{}, &Sheet::filled);
}

/// How many of the emptiest sheets to repack in order to lose one; 0 if their area forbids it.
/// More sheets offer more slack, but make each pass longer.
std::size_t sheets_to_squeeze(const Plan& plan, Area room) {
    constexpr std::size_t enough_blocks = 200;
    const auto most_sheets = static_cast<std::size_t>(Goal::most_area / room);
    std::size_t count = 0;
    std::size_t blocks = 0;
    Area free = 0;
    while (count < std::min(plan.size(), most_sheets) && (free < room || blocks < enough_blocks)) {
        const Sheet& sheet = plan[plan.size() - ++count];
        free += room - sheet.filled;
        blocks += sheet.blocks.size();
    }
    return free >= room ? count : 0;
}

/// Returns the steps taken.
Steps drop_pages(Plan& plan, const Spell& spell, Steps budget) {
    const Size room = spell.terms.rules.largest_room();
    Steps steps = 0;
    while (steps < budget) {
        sort_fullest_first(plan);
        const std::size_t count = sheets_to_squeeze(plan, room.area());
        if (count == 0) break;

        const Goal goal(std::span<const Sheet>(plan).last(count), spell.terms,
                        Rooms(count - 1, room));
        if (least_pages(goal.lots(), room, goal.may_turn()) >= count) break;
        RaceResult result = race(goal, budget - steps, spell.seed, spell.executor);
        steps += result.steps + std::ssize(plan);
        if (!result.plan) break;
        plan.erase(plan.end() - static_cast<std::ptrdiff_t>(count), plan.end());
        std::ranges::move(*result.plan, std::back_inserter(plan));
    }
    return std::min(steps, budget);
}

/// Deals the sheets into groups of at most `group_size`, and lets `rework` replace each group's.
/// With more sheets than the budget can serve, the fullest are left as they are.
template <class Rework>
void rework_groups(Plan& plan, std::size_t group_size, const Spell& spell, Steps budget,
                   const Rework& rework) {
    constexpr Steps least_per_sheet = 500;
    sort_fullest_first(plan);
    const auto count = std::min(plan.size(), static_cast<std::size_t>(budget / least_per_sheet));
    std::vector<Plan> groups((count + group_size - 1) / group_size);
    for (std::size_t dealt = 0; dealt < count; ++dealt) {
        groups[dealt % groups.size()].push_back(std::move(plan.back()));
        plan.pop_back();
    }

    // Executors need not nest, so the threads go either across the groups or into each race.
    const bool across = spell.executor != nullptr && std::ssize(groups) >= 4;
    parallel_for(across ? spell.executor : nullptr, groups.size(), [&](std::size_t index) {
        Spell share = spell;
        share.budget = budget / std::ssize(groups);
        share.executor = across ? nullptr : spell.executor;
        rework(groups[index], share);
    });
    for (Plan& group : groups) std::ranges::move(group, std::back_inserter(plan));
}

void shrink(Plan& sheets, const Spell& spell) {
    const double tolerance = spell.terms.rules.has_fixed_width() ? 0 : spell.tolerance;
    const Goal goal(sheets, spell.terms, tolerance);
    const Steps for_beams = suits_beams(goal, spell.budget) ? spell.budget * 2 / 5 : 0;
    RaceResult result = race(goal, spell.budget - for_beams, spell.seed, spell.executor);
    if (result.plan) sheets = std::move(*result.plan);
    if (for_beams == 0) return;

    const Goal rest(sheets, spell.terms, tolerance);
    if (auto sheet = sweep(rest, for_beams, spell.seed, spell.executor))
        sheets = {std::move(*sheet)};
}

/// The rooms of the few squarest pages that are as large as `page` and squarer than it.
Rooms squarer_rooms(Size page, const PageRules& rules) {
    constexpr std::size_t most_rooms = 4;
    const Area area = page.area();
    const auto root = static_cast<int>(std::sqrt(static_cast<double>(area)));
    const int shortest = std::max(std::min(page.width, page.height) + 1, root - 65'536);
    Rooms rooms;
    for (int side = root; side >= shortest && rooms.size() < most_rooms; --side) {
        if (area % side != 0) continue;
        const Size wide = {static_cast<int>(area / side), side};
        for (const Size shape : {wide, wide.transposed()}) {
            const Size room = rules.room_of(shape);
            if (rules.room_within(area, room.width) == room) rooms.push_back(room);
        }
    }
    return rooms;
}

void square_up(Plan& one_sheet, const Spell& spell) {
    const Rooms rooms =
        squarer_rooms(spell.terms.rules.page_around(one_sheet[0].extent), spell.terms.rules);
    for (const Size room : rooms) {
        if (room.area() < one_sheet[0].filled) continue;
        const Goal goal(one_sheet, spell.terms, Rooms{room});
        RaceResult result =
            race(goal, spell.budget / std::ssize(rooms), spell.seed, spell.executor);
        if (result.plan) {
            one_sheet = std::move(*result.plan);
            return;
        }
    }
}

}  // namespace

void improve(Plan& plan, const Spell& spell) {
    Steps budget = spell.budget;
    if (spell.terms.rules.has_fixed_size()) {
        drop_pages(plan, spell, budget);
    } else {
        budget -= drop_pages(plan, spell, budget / 2);
        if (plan.size() > 1) {
            // Cells move between the pages of a group, and each page finds its own size.
            constexpr std::size_t pages_in_a_group = 4;
            rework_groups(plan, pages_in_a_group, spell, budget * 2 / 3, shrink);
            budget /= 3;
        }
        rework_groups(plan, 1, spell, budget, shrink);
        rework_groups(plan, 1, spell, budget / 16, square_up);
    }
    sort_fullest_first(plan);
}

}  // namespace inlay::detail
