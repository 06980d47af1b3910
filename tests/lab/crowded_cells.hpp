#pragma once

#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "model/dots.hpp"

namespace inlay::test {

/// The centres of the cells, of a full grid as fine as the tree may get, that hold too many dots.
inline std::vector<Vec2> crowded_cells(const lab::Dots& dots) {
    const auto across = static_cast<float>(1 << dots.settings().max_depth);
    const Vec2 cell{lab::Dots::field.max.x / across, lab::Dots::field.max.y / across};
    std::map<std::pair<float, float>, int> counts;
    for (const lab::Dot dot : dots.in_tree()) {
        ++counts[{std::floor(dot.position.x / cell.x), std::floor(dot.position.y / cell.y)}];
    }
    std::vector<Vec2> centres;
    for (const auto& [place, count] : counts) {
        if (count <= dots.settings().capacity) continue;
        centres.push_back({(place.first + 0.5F) * cell.x, (place.second + 0.5F) * cell.y});
    }
    return centres;
}

}  // namespace inlay::test
