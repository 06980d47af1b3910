#include "model/packing_race.hpp"

#include <cmath>

namespace inlay::lab {
namespace {

/// As wide as makes the loosest packing, which is flow's, about three times as tall.
int strip_width_for(std::span<const Size> sizes) {
    double area = 0;
    int widest = 1;
    for (const Size size : sizes) {
        area += static_cast<double>(size.area());
        widest = std::max(widest, size.width);
    }
    const auto width_for = [widest](double strip_area) {
        return std::max(widest, static_cast<int>(std::ceil(std::sqrt(strip_area / 3))));
    };
    const PackingRun trial(sizes, width_for(2 * area), {.strategy = Strategy::flow});
    return width_for(area / trial.moves().back().occupancy);
}

}  // namespace

PackingRace::PackingRace(std::span<const Size> sizes, RaceRules rules)
    : bounds_(strip_width_for(sizes), 0) {
    for (Lane& lane : lanes_) {
        lane.run = PackingRun(sizes, bounds_.width,
                              {.rotate = rules.rotate,
                               .effort = rules.effort,
                               .strategy = lane.strategy,
                               .sort = rules.sort});
        bounds_.height = std::max(bounds_.height, lane.run.moves().back().height);
    }
}

}  // namespace inlay::lab
