// `first-fit`, of the MaxRects family (Jylänki, 2010). Free space is the set of the largest free
// rectangles, which overlap. A cell takes the smallest that holds it, and is cut out of them all.

#include <algorithm>
#include <array>

#include "pack/classic/one_by_one.hpp"
#include "pack/classic/zone_tree.hpp"
#include "pack/classic/zones.hpp"

namespace inlay::detail {
namespace {

/// Morton order over all four edges, so that neighbours in the order are alike in place and size.
struct NearTogether {
    bool operator()(Rect a, Rect b) const {
        const std::array first = {a.x, a.y, a.right(), a.bottom()};
        const std::array second = {b.x, b.y, b.right(), b.bottom()};
        std::size_t deciding = 0;
        unsigned highest = 0;
        for (std::size_t edge = 0; edge < first.size(); ++edge) {
            const auto differing = static_cast<unsigned>(first[edge] ^ second[edge]);
            if (highest < differing && highest < (highest ^ differing)) {
                deciding = edge;
                highest = differing;
            }
        }
        return first[deciding] < second[deciding];
    }
};

struct Bounds {
    explicit Bounds(Rect zone)
        : left(zone.x), top(zone.y), right(zone.right()), bottom(zone.bottom()) {}

    void add(const Bounds& other) {
        left = std::min(left, other.left);
        top = std::min(top, other.top);
        right = std::max(right, other.right);
        bottom = std::max(bottom, other.bottom);
    }

    [[nodiscard]] bool touches(Rect rect) const {
        return left <= rect.right() && rect.x <= right && top <= rect.bottom() && rect.y <= bottom;
    }

    int left;
    int top;
    int right;
    int bottom;
};

class FirstFitRoom final : public OpenRoom {
public:
    explicit FirstFitRoom(Size limit) { add({0, 0, limit.width, limit.height}); }

    [[nodiscard]] std::optional<Spot> find(Size cell) const override {
        const std::optional<Rect> zone = first_holding(by_size_, cell);
        if (!zone) return std::nullopt;
        return Spot{*zone, {zone->size().area(), zone->y, zone->x}};
    }

    void take(const Spot& spot, Size size) override {
        const Rect cell = {spot.zone.x, spot.zone.y, size.width, size.height};

        std::vector<Rect> crossed;
        std::vector<Rect> touching;
        by_place_.search([&](const Bounds& bounds) { return bounds.touches(cell); },
                         [&](Rect zone) {
                             (crosses(zone, cell) ? crossed : touching).push_back(zone);
                             return true;
                         });

        for (const Rect zone : crossed) {
            by_size_.erase(zone);
            by_place_.erase(zone);
        }
        for (const Rect zone : zones_left_by(cell, crossed, std::move(touching))) add(zone);
    }

    void sketch(Sketch& sketch) const override { sketch.free_zones = by_size_.all(); }

private:
    void add(Rect zone) {
        by_size_.insert(zone);
        by_place_.insert(zone);
    }

    ZoneTree<SmallestFirst, Capacity> by_size_;
    ZoneTree<NearTogether, Bounds> by_place_;
};

}  // namespace

std::vector<Placement> pack_by_first_fit(const PackJob& job) {
    const auto open = [](Size limit, Size, const PageRules&) -> std::unique_ptr<OpenRoom> {
        return std::make_unique<FirstFitRoom>(limit);
    };
    return pack_one_by_one(job, {.open = open, .goes_back = true, .chooses_its_size = false});
}

}  // namespace inlay::detail
