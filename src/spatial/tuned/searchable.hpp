#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <span>

#include "spatial/index.hpp"
#include "spatial/tuned/collectors.hpp"
#include "spatial/tuned/nearest_probe.hpp"
#include "spatial/tuned/ray_probe.hpp"

INLAY_SIMD_BEGIN
namespace inlay::detail::spatial::INLAY_SIMD_PATH {

/// Completes an index with its searches. `Walks` and `PairFinder` know their way around its
/// `data()`; the grid's and the tree's have the same calls.
template <class Base, class Walks, class PairFinder>
class Searchable : public Base {
public:
    using Base::Base;

    [[nodiscard]] SimdPath simd() const final { return SimdPath::INLAY_SIMD_PATH; }

    void query(Box box, HitVisitor visitor) const final {
        HitCollector hits(store(), visitor);
        if (walks().overlapping(box, hits)) hits.flush();
    }

    [[nodiscard]] std::optional<RayHit> raycast(Vec2 from, Vec2 to,
                                                const Filter* filter) const final {
        RayProbe probe(store(), from, to, filter);
        walks().follow(probe);
        return probe.hit();
    }

    [[nodiscard]] std::size_t nearest(Vec2 point, std::span<Neighbor> neighbors,
                                      const Filter* filter) const final {
        NearestProbe probe(store(), point, neighbors, filter);
        if (!guess_nearest(probe)) {
            probe.restart(infinity);
            walks().surround(probe);
        }
        return probe.finish();
    }

    void pairs_within(Part part, PairSink& sink) const final {
        PairFinder(this->data(), sink).find(part);
    }

    void list(Part part, HitVisitor visitor) const final {
        HitCollector hits(store(), visitor);
        walks().list(part, hits);
        hits.flush();
    }

    void pairs_with(const Hits& guests, PairOrder order, PairSink& sink) const final {
        PairFinder(this->data(), sink).find_with(guests, order);
    }

private:
    [[nodiscard]] Walks walks() const { return Walks(this->data()); }
    [[nodiscard]] Store store() const { return this->data().store(); }

    /// Tries a circle that should hold enough items and not many more. That is a box query, which
    /// need not wait for what it finds as working outward must.
    bool guess_nearest(NearestProbe& probe) const {
        const auto wanted = static_cast<float>(probe.wanted());
        float limit = ((1.25F * wanted) + 2.5F) * walks().area_for_each_item(probe.point()) /
                      std::numbers::pi_v<float>;
        for (int attempt = 0; attempt < 4 && 0 < limit && limit < infinity; ++attempt) {
            const auto [x, y] = probe.point();
            const float radius = std::sqrt(limit);
            std::size_t blocks_left = 64 + probe.wanted();
            const auto note = [&](std::uint32_t block, unsigned mask) {
                probe.note(block, mask);
                return --blocks_left > 0;
            };
            probe.restart(limit);
            const bool complete =
                walks().overlapping({{x - radius, y - radius}, {x + radius, y + radius}}, note);
            probe.rank_waiting();
            if (probe.limit() >= limit) {
                limit *= complete ? 2.5F : 0.1F;
            } else if (complete) {
                return true;
            } else {
                limit = probe.limit() * rounding_slack;
            }
        }
        return false;
    }
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
