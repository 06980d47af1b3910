#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <inlay/detail/blocks.hpp>
#include <inlay/detail/function_ref.hpp>
#include <inlay/executor.hpp>
#include <inlay/geometry.hpp>
#include <inlay/result.hpp>

namespace inlay {

/// The caller's identifier for an item. Ids may repeat.
using Id = std::uint32_t;

/// An index that holds this many items refuses more.
inline constexpr std::size_t max_index_size = 50'000'000;

struct Item {
    Id id = 0;
    Box box = {};
};

/// An item's collision layers, one to a bit. Two items pair only if each one's `category` shares a
/// bit with the other's `mask`. An index whose items all have the default pays nothing for layers.
struct Layers {
    /// The layers that the item is on.
    std::uint32_t category = 1;
    /// The layers that it collides with. Only `find_pairs` reads this.
    std::uint32_t mask = 0xFFFFFFFF;

    friend constexpr bool operator==(Layers, Layers) = default;
};

/// Limits a query or a cast to the items whose `category` shares a bit with `bits`. A query without
/// one finds items of every category, even 0.
struct Mask {
    std::uint32_t bits = 0xFFFFFFFF;

    friend constexpr bool operator==(Mask, Mask) = default;
};

struct LayeredItem {
    Id id = 0;
    Box box = {};
    Layers layers = {};
};

struct Pair {
    Id a = 0;
    Id b = 0;

    friend constexpr auto operator<=>(Pair, Pair) = default;
};

struct RayHit {
    Id id = 0;
    /// How far along the ray, or the cast's motion, the box is met: from 0 to 1.
    float fraction = 0;
    /// A unit vector out of the side that was hit. Zero if a ray starts in the box or on its edge,
    /// or if a cast starts in overlap.
    Vec2 normal = {};

    friend constexpr bool operator==(RayHit, RayHit) = default;
};

struct Neighbor {
    Id id = 0;
    /// To the nearest point of the box; 0 from inside it.
    float distance = 0;

    friend constexpr bool operator==(Neighbor, Neighbor) = default;
};

/// The instructions that an index uses. Every path gives the same results in the same order.
/// One that this processor lacks counts as `best`.
enum class SimdPath { best, scalar, sse2, avx2, neon, wasm };

struct IndexStatistics {
    std::size_t items = 0;
    /// The boxes stored. A hash stores an item once in each row that it touches.
    std::size_t entries = 0;
    /// A hash's rows, or a tree's nodes.
    std::size_t cells = 0;
    /// A hash's levels, or the depth of a tree's deepest node.
    int depth = 0;
    /// The memory held, with the room kept for later frames.
    std::size_t bytes = 0;
    SimdPath simd = SimdPath::scalar;
};

/// Takes `(Id)` or `(Id, Box)`. It may return false to stop the query.
template <class Function>
concept ItemVisitor = std::invocable<Function&, Id> || std::invocable<Function&, Id, Box>;

/// Returns false for the items to skip.
template <class Function>
concept ItemFilter = std::predicate<Function&, Id>;

namespace detail::spatial {

class Index;
using Filter = FunctionRef<bool(Id)>;
/// Null if the query has none.
using OptionalMask = const inlay::Mask*;

/// The items that a query may report.
struct Selection {
    OptionalMask mask = nullptr;
    const Filter* filter = nullptr;
};

}  // namespace detail::spatial

/// The queries of `SpatialHash` and `Quadtree`. Each result is what brute force would give.
///
/// Queries are safe from any number of threads until the next change. A visitor or a filter may
/// query; a change that it tries is refused. A box is *valid* if it is finite and its `min` is not
/// past its `max`, and a query by a shape that is not valid finds nothing.
///
/// A `Mask` may follow the shape in every query and cast. It is tested before any filter, which may
/// be called more than once for an item.
///
/// Shapes that only touch overlap, unless the index has the option `touching = false`. Then two
/// boxes overlap only if each one's `min` is less than the other's `max` on both axes; a point must
/// be inside a box, not on its edge; and a circle must be nearer to a box than its radius, or have
/// its centre inside it. The option does not change rays, casts or `nearest`.
///
/// An index can be moved but not copied. One that was moved from can only be assigned or destroyed.
class SpatialQueries {
public:
    SpatialQueries(const SpatialQueries&) = delete;
    SpatialQueries& operator=(const SpatialQueries&) = delete;

    template <ItemVisitor Visitor>
    void query_box(Box box, Visitor&& visitor) const {
        visit_box(box, nullptr, for_each_hit(visitor));
    }
    template <ItemVisitor Visitor>
    void query_box(Box box, Mask mask, Visitor&& visitor) const {
        visit_box(box, &mask, for_each_hit(visitor));
    }
    template <ItemVisitor Visitor>
    void query_circle(Circle circle, Visitor&& visitor) const {
        visit_circle(circle, nullptr, for_each_hit(visitor));
    }
    template <ItemVisitor Visitor>
    void query_circle(Circle circle, Mask mask, Visitor&& visitor) const {
        visit_circle(circle, &mask, for_each_hit(visitor));
    }
    template <ItemVisitor Visitor>
    void query_point(Vec2 point, Visitor&& visitor) const {
        visit_box({point, point}, nullptr, for_each_hit(visitor));
    }
    template <ItemVisitor Visitor>
    void query_point(Vec2 point, Mask mask, Visitor&& visitor) const {
        visit_box({point, point}, &mask, for_each_hit(visitor));
    }

    /// Replaces `pairs` with every two items that overlap and whose `Layers` meet, each with
    /// `a <= b`.
    void find_pairs(std::vector<Pair>& pairs, Executor* executor = nullptr) const;

    /// Replaces `pairs` with every item `a` of this index and `b` of `other` that overlap and whose
    /// `Layers` meet. Boxes that only touch are left out if either index has `touching = false`.
    void find_pairs(const SpatialQueries& other, std::vector<Pair>& pairs,
                    Executor* executor = nullptr) const;

    /// The first box on the way from `from` to `to`. A tie goes to the lower id.
    [[nodiscard]] std::optional<RayHit> raycast(Vec2 from, Vec2 to) const {
        return first_hit(from, to, {});
    }
    template <ItemFilter Filter>
    [[nodiscard]] std::optional<RayHit> raycast(Vec2 from, Vec2 to, Filter&& filter) const {
        return first_hit(from, to, {.filter = Borrowed(filter).get()});
    }
    [[nodiscard]] std::optional<RayHit> raycast(Vec2 from, Vec2 to, Mask mask) const {
        return first_hit(from, to, {.mask = &mask});
    }
    template <ItemFilter Filter>
    [[nodiscard]] std::optional<RayHit> raycast(Vec2 from, Vec2 to, Mask mask,
                                                Filter&& filter) const {
        return first_hit(from, to, {.mask = &mask, .filter = Borrowed(filter).get()});
    }

    /// Replaces `hits` with one for each box on the way, as `raycast` would give it, nearest first.
    /// A tie goes to the lower id. It allocates only if `hits` has to grow.
    void raycast_all(Vec2 from, Vec2 to, std::vector<RayHit>& hits) const {
        all_hits(from, to, hits, {});
    }
    template <ItemFilter Filter>
    void raycast_all(Vec2 from, Vec2 to, std::vector<RayHit>& hits, Filter&& filter) const {
        all_hits(from, to, hits, {.filter = Borrowed(filter).get()});
    }
    void raycast_all(Vec2 from, Vec2 to, Mask mask, std::vector<RayHit>& hits) const {
        all_hits(from, to, hits, {.mask = &mask});
    }
    template <ItemFilter Filter>
    void raycast_all(Vec2 from, Vec2 to, Mask mask, std::vector<RayHit>& hits,
                     Filter&& filter) const {
        all_hits(from, to, hits, {.mask = &mask, .filter = Borrowed(filter).get()});
    }

    /// Sweeps `box` by `motion`, and gives the first item that stops it. `box` can be moved by
    /// `motion * fraction`, in floats, without passing the side that was hit.
    ///
    /// - A cast stops only where going on would overlap. Touching is no hit, so a box slides along
    ///   a floor of tiles and leaves what it rests on, and a motion that ends in contact is free.
    ///   Pushing against what it touches gives a fraction of 0 and that side's normal.
    /// - A cast that starts in overlap gives that item, with a fraction of 0 and a normal of zero,
    ///   whatever its motion. A filter can skip the item, to let the box out.
    /// - An overlap at the start counts as touching if rounding could have made it: on either axis,
    ///   up to 2^-22 of the box's coordinates or 2^-16 of its size, but at most a quarter of that.
    /// - Of items met at the same instant, one met on a side comes before one met only corner to
    ///   corner, whose normal is vertical. So seams never catch. Other ties go to the lower id.
    [[nodiscard]] std::optional<RayHit> cast_box(Box box, Vec2 motion) const {
        return first_contact(box, motion, {});
    }
    template <ItemFilter Filter>
    [[nodiscard]] std::optional<RayHit> cast_box(Box box, Vec2 motion, Filter&& filter) const {
        return first_contact(box, motion, {.filter = Borrowed(filter).get()});
    }
    [[nodiscard]] std::optional<RayHit> cast_box(Box box, Vec2 motion, Mask mask) const {
        return first_contact(box, motion, {.mask = &mask});
    }
    template <ItemFilter Filter>
    [[nodiscard]] std::optional<RayHit> cast_box(Box box, Vec2 motion, Mask mask,
                                                 Filter&& filter) const {
        return first_contact(box, motion, {.mask = &mask, .filter = Borrowed(filter).get()});
    }

    /// As `cast_box`. At an item's corner the normal points from there to the circle's centre, and
    /// the fraction is only rounded. A circle that reaches past the largest float is not valid.
    [[nodiscard]] std::optional<RayHit> cast_circle(Circle circle, Vec2 motion) const {
        return first_contact(circle, motion, {});
    }
    template <ItemFilter Filter>
    [[nodiscard]] std::optional<RayHit> cast_circle(Circle circle, Vec2 motion,
                                                    Filter&& filter) const {
        return first_contact(circle, motion, {.filter = Borrowed(filter).get()});
    }
    [[nodiscard]] std::optional<RayHit> cast_circle(Circle circle, Vec2 motion, Mask mask) const {
        return first_contact(circle, motion, {.mask = &mask});
    }
    template <ItemFilter Filter>
    [[nodiscard]] std::optional<RayHit> cast_circle(Circle circle, Vec2 motion, Mask mask,
                                                    Filter&& filter) const {
        return first_contact(circle, motion, {.mask = &mask, .filter = Borrowed(filter).get()});
    }

    /// Fills `neighbors`, nearest first, and returns how many there are. A tie goes to the lower
    /// id.
    [[nodiscard]] std::size_t nearest(Vec2 point, std::span<Neighbor> neighbors) const {
        return fill_nearest(point, neighbors, {});
    }
    template <ItemFilter Filter>
    [[nodiscard]] std::size_t nearest(Vec2 point, std::span<Neighbor> neighbors,
                                      Filter&& filter) const {
        return fill_nearest(point, neighbors, {.filter = Borrowed(filter).get()});
    }
    [[nodiscard]] std::size_t nearest(Vec2 point, Mask mask, std::span<Neighbor> neighbors) const {
        return fill_nearest(point, neighbors, {.mask = &mask});
    }
    template <ItemFilter Filter>
    [[nodiscard]] std::size_t nearest(Vec2 point, Mask mask, std::span<Neighbor> neighbors,
                                      Filter&& filter) const {
        return fill_nearest(point, neighbors, {.mask = &mask, .filter = Borrowed(filter).get()});
    }

    /// Does the pending work that the first query after a change would do. It is never required.
    void prepare(Executor* executor = nullptr) const;

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] IndexStatistics statistics() const;

    /// Checks the whole structure. An error means a bug in Inlay, or memory that was overwritten.
    [[nodiscard]] Result<void> validate() const;

protected:
    explicit SpatialQueries(std::unique_ptr<detail::spatial::Index> index);
    SpatialQueries(SpatialQueries&&) noexcept;
    SpatialQueries& operator=(SpatialQueries&&) noexcept;
    ~SpatialQueries();

    [[nodiscard]] detail::spatial::Index& index() const { return *index_; }

private:
    using Selection = detail::spatial::Selection;

    /// Lends a caller's filter to the library, until the end of the statement.
    template <class Function>
    class Borrowed {
    public:
        explicit Borrowed(Function& function) : function_(function), filter_(*this) {}
        Borrowed(const Borrowed&) = delete;
        Borrowed& operator=(const Borrowed&) = delete;

        bool operator()(Id id) const { return function_(id); }
        [[nodiscard]] const detail::spatial::Filter* get() const { return &filter_; }

    private:
        Function& function_;
        detail::spatial::Filter filter_;
    };

    template <class Visitor>
    static auto for_each_hit(Visitor& visitor) {
        return [&visitor](const detail::spatial::Hits& hits) {
            const auto wants_more = [&visitor, store = hits.store](std::uint32_t place) {
                if constexpr (std::invocable<Visitor&, Id>) {
                    return detail::wants_more(visitor, store.ids[place]);
                } else {
                    return detail::wants_more(visitor, store.ids[place], store.box(place));
                }
            };
            return std::ranges::all_of(hits.places, wants_more);
        };
    }

    void visit_box(Box box, detail::spatial::OptionalMask mask,
                   detail::spatial::HitVisitor visitor) const;
    void visit_circle(Circle circle, detail::spatial::OptionalMask mask,
                      detail::spatial::HitVisitor visitor) const;
    [[nodiscard]] std::optional<RayHit> first_hit(Vec2 from, Vec2 to, Selection selection) const;
    void all_hits(Vec2 from, Vec2 to, std::vector<RayHit>& hits, Selection selection) const;
    [[nodiscard]] std::optional<RayHit> first_contact(Box box, Vec2 motion,
                                                      Selection selection) const;
    [[nodiscard]] std::optional<RayHit> first_contact(Circle circle, Vec2 motion,
                                                      Selection selection) const;
    [[nodiscard]] std::size_t fill_nearest(Vec2 point, std::span<Neighbor> neighbors,
                                           Selection selection) const;

    std::unique_ptr<detail::spatial::Index> index_;
};

}  // namespace inlay
