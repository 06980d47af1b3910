#pragma once

#include <cstddef>
#include <cstdint>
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
        return walks().surround(probe);
    }

    void pairs_within(Part part, PairSink& sink) const final {
        PairFinder(this->data(), sink).find(part);
    }

    void list(Part part, HitVisitor visitor) const final {
        HitCollector hits(store(), visitor);
        walks().list(part, hits);
        hits.flush();
    }

    void pairs_with(const Hits& guests, bool guest_first, PairSink& sink) const final {
        if (guest_first) return pair_up<PairOrder::a_first>(guests, sink);
        pair_up<PairOrder::b_first>(guests, sink);
    }

private:
    [[nodiscard]] Walks walks() const { return Walks(this->data()); }
    [[nodiscard]] Store store() const { return this->data().store(); }

    template <PairOrder Order>
    void pair_up(const Hits& guests, PairSink& sink) const {
        PairCollector<block_size, Order> pairs(guests.store.ids, store().ids, sink);
        for (const std::uint32_t guest : guests.places) {
            const auto collect = [&](std::uint32_t block, unsigned mask) {
                pairs.add(guest, block * block_size, mask);
                return true;
            };
            walks().overlapping(guests.store.box(guest), collect);
        }
        pairs.flush();
    }
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
