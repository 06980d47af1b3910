#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <limits>
#include <vector>

namespace inlay::bench {

/// Does one unit of work, checks it, and returns the seconds that the work took.
using Lap = std::function<double()>;

/// The mean lap of a turn that lasts at least `seconds`.
inline double take_turn(const Lap& lap, double seconds) {
    double total = 0;
    int laps = 0;
    for (; total < seconds; ++laps) total += lap();
    return total / laps;
}

/// The mean lap of each runner's best turn. They take turns, and the turns are of one length, so a
/// machine whose speed varies favours none of them. One whose laps add up to a minute has no more.
inline std::vector<double> race(const std::vector<Lap>& runners, double turn_seconds = 0.15,
                                int turns = 9) {
    std::vector<double> best(runners.size(), std::numeric_limits<double>::max());
    for (int turn = 0; turn < turns; ++turn) {
        for (std::size_t i = 0; i < runners.size(); ++i) {
            if (turn > 0 && turn * best[i] > 60) continue;
            best[i] = std::min(best[i], take_turn(runners[i], turn_seconds));
        }
    }
    return best;
}

}  // namespace inlay::bench
