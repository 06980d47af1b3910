// `tree` cuts a page as a binary tree whose leaves are the free space. Only the leaves decide where
// a cell goes, so only they are kept.

#include <algorithm>
#include <bit>

#include "pack/classic/one_by_one.hpp"
#include "pack/classic/zone_tree.hpp"

namespace inlay::detail {
namespace {

std::tuple<std::int64_t, int, int> nearness(Rect leaf) {
    return {(std::int64_t{leaf.x} * leaf.x) + (std::int64_t{leaf.y} * leaf.y), leaf.y, 0};
}

/// Most leaves are a little too small, each in its own way. In order of nearness no search could
/// skip them, and in this order they lie together.
struct AlikeInSize {
    bool operator()(Rect a, Rect b) const {
        if (a.size() == b.size()) return nearness(a) < nearness(b);
        return morton_less<2>({a.width, a.height}, {b.width, b.height});
    }
};

/// The best that some leaves may offer.
struct Prospect {
    explicit Prospect(Rect leaf) : size(leaf.size()), distance(std::get<0>(nearness(leaf))) {}

    void add(const Prospect& other) {
        size = {std::max(size.width, other.size.width), std::max(size.height, other.size.height)};
        distance = std::min(distance, other.distance);
    }

    Size size;
    std::int64_t distance;
};

class TreeRoom final : public OpenRoom {
public:
    TreeRoom(Size limit, Size first, int surplus) : limit_(limit), surplus_(surplus) {
        size_ = {side_for(first.width, limit.width), side_for(first.height, limit.height)};
        add({0, 0, size_.width, size_.height});
    }

    [[nodiscard]] std::optional<Spot> find(Size cell) const override {
        std::optional<Spot> nearest;
        leaves_.search(
            [&](const Prospect& prospect) {
                return cell.fits_in(prospect.size) &&
                       (!nearest || prospect.distance <= std::get<0>(nearest->rank));
            },
            [&](Rect leaf) {
                if (!nearest || nearness(leaf) < nearest->rank) nearest = {leaf, nearness(leaf)};
                return true;
            });
        return nearest;
    }

    void take(const Spot& spot, Size cell) override {
        const Rect leaf = spot.zone;
        Rect right = {leaf.x + cell.width, leaf.y, leaf.width - cell.width, leaf.height};
        Rect below = {leaf.x, leaf.y + cell.height, leaf.width, leaf.height - cell.height};
        // The one that would be larger gets the corner that both could have.
        if (right.size().area() > below.size().area()) {
            below.width = cell.width;
        } else {
            right.height = cell.height;
        }
        leaves_.erase(leaf);
        add(right);
        add(below);
    }

    bool grow() override {
        if (size_ == limit_) return false;
        const auto [width, height] = size_;
        const bool widens = width < limit_.width && (widens_next_ || height == limit_.height);
        if (widens) {
            size_.width = side_for(width + 1, limit_.width);
            add({width, 0, size_.width - width, height});
        } else {
            size_.height = side_for(height + 1, limit_.height);
            add({0, height, width, size_.height - height});
        }
        widens_next_ = !widens;
        return true;
    }

    void sketch(Sketch& sketch) const override {
        sketch.free_zones = leaves_.all();
        std::ranges::sort(sketch.free_zones, {}, nearness);
    }

private:
    /// The least side of a room, from `least` up, whose page has a power of two or is at its limit.
    [[nodiscard]] int side_for(int least, int limit) const {
        const auto page_side =
            static_cast<int>(std::bit_ceil(static_cast<unsigned>(least - surplus_)));
        return std::min(page_side + surplus_, limit);
    }

    void add(Rect leaf) {
        if (leaf.width > 0 && leaf.height > 0) leaves_.insert(leaf);
    }

    Size limit_;
    int surplus_;
    Size size_;
    bool widens_next_ = true;
    ZoneTree<AlikeInSize, Prospect> leaves_;
};

}  // namespace

std::vector<Placement> pack_by_tree(const PackJob& job) {
    const auto open = [](Size limit, Size first,
                         const PageRules& rules) -> std::unique_ptr<OpenRoom> {
        return std::make_unique<TreeRoom>(limit, first, rules.surplus());
    };
    return pack_one_by_one(job, {.open = open, .goes_back = true, .chooses_its_size = true});
}

}  // namespace inlay::detail
