#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "spatial/measure.hpp"
#include "spatial/ranking.hpp"
#include "spatial/tuned/lanes.hpp"

INLAY_SIMD_BEGIN
namespace inlay::detail::spatial::INLAY_SIMD_PATH {

/// A search for the nearest items, and those found so far. Its distances are squared, and rough:
/// the items that pass are measured exactly, a few at a time.
class NearestProbe {
public:
    NearestProbe(Store store, Vec2 point, std::span<Neighbor> neighbors, const Filter* filter)
        : store_(store), filter_(filter), point_(point), ranking_(neighbors) {}

    [[nodiscard]] Vec2 point() const { return point_; }
    [[nodiscard]] std::size_t wanted() const { return ranking_.wanted(); }

    /// Nothing farther than this is wanted.
    [[nodiscard]] float limit() const { return limit_; }

    /// The boxes that may be wanted. `squared` gets the distance to each.
    template <std::size_t Lanes>
    unsigned test(const Boxes<Lanes>& boxes, Floats<Lanes>& squared) const {
        using F = Floats<Lanes>;
        const auto [min_x, min_y, max_x, max_y] = BoxLanes<Lanes>::of(boxes);
        const F x = min(max(F::all(point_.x), min_x), max_x) - F::all(point_.x);
        const F y = min(max(F::all(point_.y), min_y), max_y) - F::all(point_.y);
        squared = (x * x) + (y * y);
        return bits((squared <= F::all(limit_)) & (min_x <= max_x));
    }

    void scan(std::uint32_t block, unsigned allowed = 0xFF) {
        F32x8 squared{};
        const unsigned mask = test(store_.blocks[block], squared) & allowed;
        count_ += write_lanes<block_size>(&waiting_[count_], block * block_size, mask);
        if (count_ >= patience_) rank_waiting();
    }

    /// Calls `search()`, which must scan all that is within the limit. With a good `guess` at the
    /// limit it has no need to look at what it finds, which is much faster. Returns the count.
    template <class Search>
    std::size_t run(float guess, const Search& search) {
        for (const float limit : {guess, 4 * guess, infinity}) {
            ranking_.clear();
            limit_ = limit;
            patience_ = limit < infinity ? longest_wait : 1;
            search();
            rank_waiting();
            if (limit_ < limit || limit == infinity) break;
        }
        return ranking_.finish();
    }

private:
    static constexpr std::size_t longest_wait = 24;

    void rank_waiting() {
        for (const std::uint32_t place : std::span(waiting_).first(count_)) {
            const Id id = store_.ids[place];
            if (filter_ != nullptr && !(*filter_)(id)) continue;
            ranking_.offer({id, distance(point_, store_.box(place))});
        }
        count_ = 0;
        if (!ranking_.full()) return;
        const float farthest = ranking_.farthest() * rounding_slack;
        limit_ = std::min(limit_, (farthest * farthest) + 1e-36F);
    }

    Store store_;
    const Filter* filter_;
    Vec2 point_;
    Ranking ranking_;
    float limit_ = infinity;
    std::size_t patience_ = 1;
    std::size_t count_ = 0;
    std::array<std::uint32_t, longest_wait + block_size> waiting_;
};

/// A limit that will most often hold `wanted` items and not many more, where each has this area.
inline float likely_limit(std::size_t wanted, float area_of_one) {
    const float limit = ((1.5F * static_cast<float>(wanted)) + 3) * area_of_one / 3.14F;
    return limit > 0 ? limit : infinity;
}

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
