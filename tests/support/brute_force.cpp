#include "support/brute_force.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace inlay::test {

namespace {

bool touch(Box a, Box b) {
    const bool apart =
        a.max.x < b.min.x || b.max.x < a.min.x || a.max.y < b.min.y || b.max.y < a.min.y;
    return !apart;
}

double gap(double position, double min, double max) {
    return std::max({min - position, position - max, 0.0});
}

/// Narrows the fractions to those at which the ray is from `min` to `max` on one axis.
bool clip(double from, double to, double min, double max, double& enter, double& leave) {
    if (std::max(from, to) < min || max < std::min(from, to)) return false;
    if (from == to) return true;
    if (to < from) std::swap(min, max);
    enter = std::max(enter, (min - from) / (to - from));
    leave = std::min(leave, (max - from) / (to - from));
    return enter <= leave;
}

template <class Predicate>
std::vector<Id> ids_where(Items items, const Predicate& wanted) {
    std::vector<Id> ids;
    for (const Item& item : items) {
        if (wanted(item.box)) ids.push_back(item.id);
    }
    return sorted(ids);
}

}  // namespace

float distance_to(Vec2 point, Box box) {
    const double x = gap(point.x, box.min.x, box.max.x);
    const double y = gap(point.y, box.min.y, box.max.y);
    return static_cast<float>(
        std::min<double>(std::sqrt((x * x) + (y * y)), std::numeric_limits<float>::max()));
}

std::optional<float> fraction_to(Vec2 from, Vec2 to, Box box) {
    double enter = 0;
    double leave = 1;
    if (!clip(from.x, to.x, box.min.x, box.max.x, enter, leave)) return std::nullopt;
    if (!clip(from.y, to.y, box.min.y, box.max.y, enter, leave)) return std::nullopt;
    return static_cast<float>(enter);
}

std::vector<Id> ids_in(Items items, Box box) {
    return ids_where(items, [&](Box other) { return touch(box, other); });
}

std::vector<Id> ids_in(Items items, Circle circle) {
    return ids_where(items,
                     [&](Box box) { return distance_to(circle.center, box) <= circle.radius; });
}

std::vector<Pair> pairs_in(Items items) {
    std::vector<Pair> pairs;
    for (std::size_t i = 0; i < items.size(); ++i) {
        for (const Item& other : items.first(i)) {
            if (!touch(items[i].box, other.box)) continue;
            pairs.push_back({std::min(items[i].id, other.id), std::max(items[i].id, other.id)});
        }
    }
    return sorted(pairs);
}

std::vector<Pair> pairs_between(Items first, Items second) {
    std::vector<Pair> pairs;
    for (const Item& a : first) {
        for (const Id b : ids_in(second, a.box)) pairs.push_back({a.id, b});
    }
    return sorted(pairs);
}

std::optional<RayHit> first_hit(Items items, Vec2 from, Vec2 to, const Allowed& allowed) {
    std::optional<RayHit> first;
    for (const Item& item : items) {
        const auto fraction = fraction_to(from, to, item.box);
        if (!fraction || !allowed(item.id)) continue;
        if (!first || std::tie(*fraction, item.id) < std::tie(first->fraction, first->id)) {
            first = {.id = item.id, .fraction = *fraction};
        }
    }
    return first;
}

std::vector<Neighbor> nearest_to(Items items, Vec2 point, std::size_t count,
                                 const Allowed& allowed) {
    std::vector<Neighbor> all;
    for (const Item& item : items) {
        if (allowed(item.id)) all.push_back({item.id, distance_to(point, item.box)});
    }
    std::ranges::sort(all, {}, [](Neighbor one) { return std::pair(one.distance, one.id); });
    all.resize(std::min(count, all.size()));
    return all;
}

std::vector<Id> sorted(std::vector<Id> ids) {
    std::ranges::sort(ids);
    return ids;
}

std::vector<Pair> sorted(std::vector<Pair> pairs) {
    std::ranges::sort(pairs);
    return pairs;
}

}  // namespace inlay::test
