// `first-fit`, of the MaxRects family (Jylänki, 2010). Free space is the set of the largest free
// rectangles, which overlap. A cell takes the smallest that holds it, and is cut out of them all.

#include <algorithm>
#include <array>

#include "pack/classic/one_by_one.hpp"
#include "pack/classic/zone_tree.hpp"

namespace inlay::detail {
namespace {

struct SmallestFirst {
    bool operator()(Rect a, Rect b) const {
        return std::tuple(a.size().area(), a.y, a.x, a.width) <
               std::tuple(b.size().area(), b.y, b.x, b.width);
    }
};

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

bool crosses(Rect a, Rect b) {
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

bool contains(Rect outer, Rect inner) {
    return outer.x <= inner.x && outer.y <= inner.y && inner.right() <= outer.right() &&
           inner.bottom() <= outer.bottom();
}

/// What is left of a zone to the left of, to the right of, above and below a cell. Some are empty.
std::array<Rect, 4> parts_beside(Rect zone, Rect cell) {
    return {{{zone.x, zone.y, cell.x - zone.x, zone.height},
             {cell.right(), zone.y, zone.right() - cell.right(), zone.height},
             {zone.x, zone.y, zone.width, cell.y - zone.y},
             {zone.x, cell.bottom(), zone.width, zone.bottom() - cell.bottom()}}};
}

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
        // Every new zone touches the cell, and so would any zone that contained one.
        std::vector<Rect> crossed;
        std::vector<Rect> kept;
        by_place_.search([&](const Bounds& bounds) { return bounds.touches(cell); },
                         [&](Rect zone) {
                             (crosses(zone, cell) ? crossed : kept).push_back(zone);
                             return true;
                         });

        std::vector<Rect> parts;
        for (const Rect zone : crossed) {
            by_size_.erase(zone);
            by_place_.erase(zone);
            for (const Rect part : parts_beside(zone, cell)) {
                if (part.width > 0 && part.height > 0) parts.push_back(part);
            }
        }

        // Largest first, so that a part meets all that could contain it.
        std::ranges::sort(parts, [](Rect a, Rect b) { return SmallestFirst{}(b, a); });
        for (const Rect part : parts) {
            if (std::ranges::any_of(kept, [&](Rect zone) { return contains(zone, part); }))
                continue;
            kept.push_back(part);
            add(part);
        }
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
