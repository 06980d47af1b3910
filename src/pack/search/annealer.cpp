#include "pack/search/annealer.hpp"

#include <algorithm>
#include <utility>

namespace inlay::detail {

Annealer::Annealer(const Goal& goal, Opening opening, std::uint64_t seed)
    : goal_(goal),
      best_fit_(goal.lots(), goal.may_turn(), opening),
      random_(seed),
      area_to_beat_(goal.first_area()) {
    aim();
}

void Annealer::scout(Steps deadline) {
    while (!finished_ && steps() < deadline) try_fresh_rooms(0);
}

void Annealer::anneal(Steps deadline) {
    // Mild: a move may cost up to a tenth of a typical cell, and is seldom allowed near that much.
    const double heat = 0.1 * static_cast<double>(goal_.cell_area()) / goal_.cells();
    while (!finished_ && steps() < deadline) {
        const double luck = random_.fraction();
        const auto allowance = static_cast<Area>(heat * luck * luck * luck);
        ++other_steps_;
        if (best_fit_.can_reorder() && !random_.one_in(4)) {
            try_other_order(allowance);
        } else if (random_.one_in(5)) {
            try_fresh_rooms(allowance);
        } else {
            try_nudged_rooms(allowance);
        }
    }
}

void Annealer::beat(Area area) {
    if (area >= area_to_beat_) return;
    area_to_beat_ = area;
    aim();
}

Area Annealer::outlook() const {
    return std::min(plan_ ? goal_.page_area(*plan_) : unknown, target_ + unplaced_area_);
}

Taste Annealer::draw_taste() {
    Taste taste;
    if (random_.one_in(2)) taste.level = static_cast<Taste::Level>(random_.below(3));
    if (random_.one_in(2)) taste.end = static_cast<Taste::End>(random_.below(3));
    if (random_.one_in(2)) {
        taste.urgent = random_.below(1 + (best_fit_.sequence().size() >> random_.below(6)));
    }
    return taste;
}

void Annealer::try_fresh_rooms(Area allowance) {
    if (!goal_.draw(other_rooms_, target_, random_)) other_rooms_ = rooms_;
    attempt(other_rooms_, draw_taste(), allowance);
}

void Annealer::try_nudged_rooms(Area allowance) {
    other_rooms_ = rooms_;
    if (goal_.nudge(other_rooms_, target_, random_)) attempt(other_rooms_, taste_, allowance);
}

void Annealer::try_other_order(Area allowance) {
    const Sequence& sequence = best_fit_.sequence();
    int a = random_.below(sequence.size());
    int b = random_.below(sequence.size());
    if (random_.one_in(7) && !unplaced_positions_.empty()) {
        a = unplaced_positions_[random_.below(static_cast<int>(unplaced_positions_.size()))];
        b = random_.below(a + 1);
    } else if (random_.one_in(6) && sequence.twins[a] != a) {
        b = sequence.twins[a];
    }
    if (sequence.cells[a] == sequence.cells[b]) return;

    // A lot's two entries move together, or the one left behind would stand in for the other.
    const int twin_a = sequence.twins[a];
    const int twin_b = sequence.twins[b];
    const bool with_twins = twin_a != a && twin_b != b && twin_a != b;
    const auto exchange = [&] {
        best_fit_.exchange(a, b);
        if (with_twins) best_fit_.exchange(twin_a, twin_b);
    };
    exchange();
    if (!attempt(rooms_, taste_, allowance)) exchange();
}

bool Annealer::attempt(const Rooms& rooms, Taste taste, Area allowance) {
    // Rooms end up covered by cells and waste, so all waste beyond their slack is area unplaced.
    // That lets a pass be abandoned long before its end.
    Area slack = -goal_.cell_area();
    for (const Size room : rooms) slack += room.area();
    const Area tolerated_waste = slack + std::min(unplaced_area_ + allowance, goal_.cell_area());

    Area waste = 0;
    best_fit_.restart();
    for (const Size room : rooms) {
        if (!best_fit_.fill(room, taste, tolerated_waste - waste)) {
            record_failure();
            return false;
        }
        waste += best_fit_.waste();
    }

    rooms_ = rooms;
    taste_ = taste;
    if (best_fit_.is_complete()) {
        record_success();
        return true;
    }
    unplaced_area_ = waste - slack;
    unplaced_positions_.clear();
    for (int position = 0; position < best_fit_.sequence().size(); ++position) {
        if (best_fit_.is_unplaced(position)) unplaced_positions_.push_back(position);
    }
    return true;
}

void Annealer::record_failure() {
    constexpr int most_caution = 5;
    if (goal_.has_given_rooms() || caution_ == most_caution) return;
    if (++failures_ < 6 << caution_) return;
    ++caution_;
    aim();
}

void Annealer::record_success() {
    const Plan& plan = plan_.emplace(best_fit_.plan());
    other_steps_ += std::ssize(goal_.lots()) / 2;
    unplaced_area_ = unknown;
    finished_ = goal_.has_given_rooms() || plan.size() < goal_.pages();
    if (finished_) return;

    area_to_beat_ = goal_.page_area(plan);
    for (std::size_t page = 0; page < plan.size(); ++page) {
        rooms_[page] = goal_.rules().room_of(goal_.rules().page_around(plan[page].extent));
    }
    caution_ = std::max(1, caution_ - 1);
    aim();
}

void Annealer::aim() {
    failures_ = 0;
    const Area excess = goal_.excess(area_to_beat_);
    if (excess > 0 || goal_.has_given_rooms()) {
        // A bold target may leave no shape at all, so the last resort is the most modest one.
        for (const Area stride : {excess >> caution_, Area{0}}) {
            target_ = area_to_beat_ - 1 - stride;
            if (find_rooms()) return;
        }
    }
    finished_ = true;
}

/// Stays as near the present rooms as the target allows.
bool Annealer::find_rooms() {
    constexpr int refits = 3;
    constexpr int nudges = 8;
    constexpr int draws = 64;
    for (int tries = rooms_.empty() ? nudges : 0; tries < draws; ++tries) {
        ++other_steps_;
        other_rooms_ = rooms_;
        auto choose = &Goal::draw;
        if (tries < nudges) choose = tries < refits ? &Goal::refit : &Goal::nudge;
        if (!(goal_.*choose)(other_rooms_, target_, random_)) continue;
        if (other_rooms_ != rooms_) unplaced_area_ = unknown;
        std::swap(rooms_, other_rooms_);
        return true;
    }
    return false;
}

}  // namespace inlay::detail
