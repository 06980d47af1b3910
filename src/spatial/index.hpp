#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <inlay/spatial_queries.hpp>

#include "spatial/gate.hpp"
#include "spatial/pair_jobs.hpp"
#include "spatial/pair_sink.hpp"
#include "spatial/threading.hpp"

namespace inlay::detail::spatial {

/// The most places that a `HitVisitor` is given at once.
inline constexpr std::size_t most_hits = 256;

/// What stands behind `SpatialQueries`. Each kind of index derives from this and keeps its data;
/// `Searchable` derives from that and adds the searches, once for each SIMD path.
class Index {
public:
    Index() = default;
    Index(const Index&) = delete;
    Index& operator=(const Index&) = delete;
    virtual ~Index() = default;

    Gate gate;
    PairJobs pair_jobs;

    /// Does the pending work, and keeps changes out for as long as the result lives.
    [[nodiscard]] Gate::Reading read(Executor* executor = nullptr) {
        return gate.read([this, executor] { settle(executor); });
    }

    [[nodiscard]] virtual std::size_t size() const = 0;

    // The rest need a `read` under way, and valid shapes.

    [[nodiscard]] virtual IndexStatistics statistics() const = 0;
    /// What is wrong with the structure, or null.
    [[nodiscard]] virtual const char* find_fault() const = 0;
    [[nodiscard]] virtual SimdPath simd() const = 0;

    virtual void query(Box box, HitVisitor visitor) const = 0;
    [[nodiscard]] virtual std::optional<RayHit> raycast(Vec2 from, Vec2 to,
                                                        const Filter* filter) const = 0;
    /// `neighbors` must not be empty.
    [[nodiscard]] virtual std::size_t nearest(Vec2 point, std::span<Neighbor> neighbors,
                                              const Filter* filter) const = 0;

    /// Over all the parts, each pair is written once.
    virtual void pairs_within(Part part, PairSink& sink) const = 0;
    /// Over all the parts, each item is visited once.
    virtual void list(Part part, HitVisitor visitor) const = 0;
    /// Writes each of `guests` with each item that it overlaps.
    virtual void pairs_with(const Hits& guests, PairOrder order, PairSink& sink) const = 0;

protected:
    virtual void settle(Executor* executor) = 0;
};

}  // namespace inlay::detail::spatial
