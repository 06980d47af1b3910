#pragma once

#include <gtest/gtest.h>

#include <type_traits>
#include <vector>

#include <inlay/spatial.hpp>

#include "support/brute_force.hpp"

namespace inlay::test {

using BothIndexes = testing::Types<SpatialHash, Quadtree>;

template <SpatialIndex Index>
auto options_for(Box bounds, SimdPath simd = SimdPath::best) {
    if constexpr (std::is_same_v<Index, Quadtree>) {
        return QuadtreeOptions{.bounds = bounds, .simd = simd};
    } else {
        return SpatialHashOptions{.simd = simd};
    }
}

template <SpatialIndex Index>
Index index_of(Items items, Box bounds = {{0, 0}, {1000, 1000}}) {
    Index index(options_for<Index>(bounds));
    for (const auto& [id, box] : items) EXPECT_TRUE(index.insert(id, box));
    return index;
}

inline Box dot(float x, float y) {
    return {{x, y}, {x, y}};
}

/// Unit boxes with a gap of 1, in rows of 40, with ids from 0.
inline std::vector<Item> tiles(Id count) {
    std::vector<Item> items;
    for (Id id = 0; id < count; ++id) {
        const Id row = id / 40;
        items.push_back({id, Box::from_xywh(static_cast<float>(2 * (id % 40)),
                                            static_cast<float>(2 * row), 1, 1)});
    }
    return items;
}

inline std::vector<Id> found_in(const SpatialQueries& index, Box box) {
    std::vector<Id> ids;
    index.query_box(box, [&](Id id) { ids.push_back(id); });
    return sorted(ids);
}

}  // namespace inlay::test
