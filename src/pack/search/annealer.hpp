#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/random.hpp"
#include "pack/search/best_fit.hpp"
#include "pack/search/goal.hpp"

namespace inlay::detail {

/// One line of search toward a goal. It fixes rooms somewhat smaller than the best pages so far,
/// and varies the sequence, the taste and the rooms' shape to lessen the area left unplaced.
/// When nothing is left it has a better plan, and aims lower.
class Annealer {
public:
    Annealer(const Goal& goal, Opening opening, std::uint64_t seed);

    // Both work until `steps()` reaches the deadline.

    /// Tries unrelated tastes and rooms on the sequence as it stands.
    void scout(Steps deadline);
    void anneal(Steps deadline);

    /// Tells it the page area of a plan that another has found.
    void beat(Area area);

    [[nodiscard]] Steps steps() const { return best_fit_.steps() + other_steps_; }
    /// True when no better plan is worth looking for.
    [[nodiscard]] bool is_finished() const { return finished_; }
    /// The best plan that it has found itself.
    [[nodiscard]] const std::optional<Plan>& plan() const { return plan_; }
    /// An estimate of the area that its present state needs; less is more promising.
    [[nodiscard]] Area outlook() const;

private:
    /// As an unplaced area, it lets any pass be adopted.
    static constexpr Area unknown = Goal::most_area - 1;

    void try_fresh_rooms(Area allowance);
    void try_nudged_rooms(Area allowance);
    void try_other_order(Area allowance);
    [[nodiscard]] Taste draw_taste();

    /// Runs a pass, and adopts it if it leaves at most `allowance` more unplaced than the last.
    bool attempt(const Rooms& rooms, Taste taste, Area allowance);
    void record_failure();
    void record_success();

    /// Sets the target under the area to beat, and the rooms to match.
    void aim();
    [[nodiscard]] bool find_rooms();

    const Goal& goal_;
    BestFit best_fit_;
    Random random_;
    Steps other_steps_ = 0;

    std::optional<Plan> plan_;
    Area area_to_beat_;
    Area target_ = 0;
    /// The target lies under the area to beat by the excess, halved this many times.
    int caution_ = 1;
    int failures_ = 0;
    bool finished_ = false;

    Rooms rooms_;
    Rooms other_rooms_;
    Taste taste_;
    Area unplaced_area_ = unknown;
    std::vector<int> unplaced_positions_;
};

}  // namespace inlay::detail
