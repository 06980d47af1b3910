#pragma once

// What a spatial index must answer, worked out from the manual by looking at every item.

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <inlay/spatial.hpp>

namespace inlay::test {

using Items = std::span<const Item>;
using Allowed = std::function<bool(Id)>;

float distance_to(Vec2 point, Box box);
std::optional<float> fraction_to(Vec2 from, Vec2 to, Box box);

/// These four give their results in order.
std::vector<Id> ids_in(Items items, Box box);
std::vector<Id> ids_in(Items items, Circle circle);
std::vector<Pair> pairs_in(Items items);
std::vector<Pair> pairs_between(Items first, Items second);

/// Leaves the normal out.
std::optional<RayHit> first_hit(Items items, Vec2 from, Vec2 to, const Allowed& allowed);
std::vector<Neighbor> nearest_to(Items items, Vec2 point, std::size_t count,
                                 const Allowed& allowed);

std::vector<Id> sorted(std::vector<Id> ids);
std::vector<Pair> sorted(std::vector<Pair> pairs);

}  // namespace inlay::test
