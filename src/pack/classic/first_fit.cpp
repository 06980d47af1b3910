// `first-fit`, of the MaxRects family (Jylänki, 2010). Free space is the set of the largest free
// rectangles, which overlap. A cell takes the smallest that holds it, and is cut out of them all.

#include <algorithm>
#include <array>

#include "pack/classic/one_by_one.hpp"
#include "pack/classic/zone_tree.hpp"
#include "pack/classic/zones.hpp"

namespace inlay::detail {
namespace {

struct NearTogether {
    bool operator()(Rect a, Rect b) const {
        return morton_less<4>({a.x, a.y, a.right(), a.bottom()}, {b.x, b.y, b.right(), b.bottom()});
    }
};

/// Bounds on what some zones can hold; exact for a single one.
class Capacity {
public:
    explicit Capacity(Rect zone) : area_(zone.size().area()) {
        (zone.width >= zone.height ? wide_ : tall_) = zone.size();
    }

    void add(const Capacity& other) {
        area_ = std::max(area_, other.area_);
        wide_ = {std::max(wide_.width, other.wide_.width),
                 std::max(wide_.height, other.wide_.height)};
        tall_ = {std::max(tall_.width, other.tall_.width),
                 std::max(tall_.height, other.tall_.height)};
    }

    [[nodiscard]] bool may_hold(Size cell) const {
        return cell.area() <= area_ && (cell.fits_in(wide_) || cell.fits_in(tall_));
    }

private:
    std::int64_t area_;
    // Kept apart, or one long sliver each way would seem to hold anything.
    Size wide_;
    Size tall_;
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
        std::optional<Spot> smallest;
        by_size_.search([&](const Capacity& capacity) { return capacity.may_hold(cell); },
                        [&](Rect zone) {
                            smallest = {zone, {zone.size().area(), zone.y, zone.x}};
                            return false;
                        });
        return smallest;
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
