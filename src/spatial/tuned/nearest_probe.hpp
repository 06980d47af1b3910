#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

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

    /// Notes the block's items that may be wanted, of those `allowed`.
    void note(std::uint32_t block, unsigned allowed) {
        simd::prefetch(store_.ids + (block * std::size_t{block_size}));
        F32x8 squared{};
        const unsigned mask = test(store_.blocks[block], squared) & allowed;
        count_ += write_lanes<block_size>(&waiting_[count_], block * block_size, mask);
        if (count_ + block_size > most_waiting) rank_waiting();
    }

    /// The same, but soon brings the limit in.
    void scan(std::uint32_t block, unsigned allowed = 0xFF) {
        note(block, allowed);
        if (count_ >= std::min<std::size_t>(wanted(), block_size)) rank_waiting();
    }

    /// Starts again.
    void restart(float limit) {
        ranking_.clear();
        count_ = 0;
        limit_ = limit;
    }

    /// Ranks the items noted. Only this brings the limit in.
    void rank_waiting() {
        std::span<std::uint32_t> places(waiting_.data(), std::exchange(count_, 0));
        if (filter_ != nullptr) {
            const auto rejected = [&](std::uint32_t place) {
                return !(*filter_)(store_.ids[place]);
            };
            places = {places.begin(), std::ranges::remove_if(places, rejected).begin()};
        }
        std::array<Ranking::Key, most_waiting> keys;
        measure(places, keys);
        ranking_.offer({keys.data(), places.size()});
        if (!ranking_.full()) return;
        const float farthest = ranking_.farthest() * rounding_slack;
        limit_ = std::min(limit_, (farthest * farthest) + 1e-36F);
    }

    /// Fills the caller's span, and returns the count.
    std::size_t finish() {
        if (count_ > 0) rank_waiting();
        return ranking_.finish();
    }

private:
    static constexpr std::size_t most_waiting = 48;

    /// The second loop is kept apart and in whole eights, so that compilers make vector code of it.
    void measure(std::span<const std::uint32_t> places,
                 std::array<Ranking::Key, most_waiting>& keys) const {
        const Vec2 point = point_;
        std::array<float, most_waiting + block_size> xs;
        std::array<float, most_waiting + block_size> ys;
        std::array<Id, most_waiting + block_size> ids;
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Vec2 nearest = clamped(point, store_.box(places[i]));
            xs[i] = nearest.x;
            ys[i] = nearest.y;
            ids[i] = store_.ids[places[i]];
        }
        F32x8::all(0).store(&xs[places.size()]);
        F32x8::all(0).store(&ys[places.size()]);
        write_lanes<block_size>(&ids[places.size()], 0, 0);
        for (std::size_t i = 0; i < blocks_for(places.size()) * block_size; ++i) {
            keys[i] = Ranking::to_key({ids[i], distance(point, Vec2{xs[i], ys[i]})});
        }
    }

    Store store_;
    const Filter* filter_;
    Vec2 point_;
    Ranking ranking_;
    float limit_ = infinity;
    std::size_t count_ = 0;
    std::array<std::uint32_t, most_waiting> waiting_;
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
