#pragma once

// Both pages are trees of rectangles, cut from edge to edge.
//
//     +-------+---+-----------+      column
//     | a     | b |           |      +- row:  a  b  (free)
//     +---+---+---+-----------+      +- row:  c  (free)
//     | c |                   |      +- (free)
//     +---+-------------------+
//     |                       |      No two free siblings are neighbours, and no region has just
//     +-----------------------+      one child. So a page with nothing on it is one free region.
//
// The pages differ in where they cut, and in how they find a free region.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <inlay/geometry.hpp>

#include "alloc/capacity.hpp"

namespace inlay::detail::alloc {

using RegionId = std::uint32_t;
/// This one is in the pool too, so that a link can be followed or set without a test.
inline constexpr RegionId nowhere = 0;

enum class Kind : std::uint8_t {
    /// In the pool, and not in the tree.
    spare,
    free,
    used,
    /// Its children stand side by side.
    row,
    /// The same, but what is free in it is kept for allocations of its height.
    shelf,
    /// Its children are stacked.
    column,
};

struct BinLinks {
    std::uint32_t number;
    RegionId previous;
    RegionId next;
};

struct alignas(64) Region {
    Rect rect = {};
    RegionId parent = nowhere;
    RegionId previous = nowhere;
    RegionId next = nowhere;
    RegionId first_child = nowhere;

    union {
        /// A TreePage's measure of what is free here or below.
        Capacity capacity = {};
        /// Where a ShelfPage has listed a free region.
        BinLinks bin;
    };

    Kind kind = Kind::spare;
    /// Of a used region.
    std::uint32_t serial = 0;
    Size asked = {};
};

/// Columns are cut across y, and the others across x.
constexpr int& start(Rect& rect, Kind way) {
    return way == Kind::column ? rect.y : rect.x;
}
constexpr int& length(Rect& rect, Kind way) {
    return way == Kind::column ? rect.height : rect.width;
}

/// A region keeps its id for as long as it is used, whatever happens around it.
class Regions {
public:
    explicit Regions(Size size) { reset(size); }

    /// Leaves one free region.
    void reset(Size size);
    void reserve(std::size_t count) { pool_.reserve(count); }

    [[nodiscard]] Region& operator[](RegionId id) { return pool_[id]; }
    [[nodiscard]] const Region& operator[](RegionId id) const { return pool_[id]; }
    [[nodiscard]] RegionId root() const { return pool_[nowhere].first_child; }
    [[nodiscard]] Size size() const { return pool_[root()].rect.size(); }
    /// Every id is below this. Some of those are spare.
    [[nodiscard]] RegionId end() const { return static_cast<RegionId>(pool_.size()); }
    [[nodiscard]] std::size_t bytes() const { return pool_.capacity() * sizeof(Region); }

    [[nodiscard]] bool is_in(RegionId id, Kind kind) const {
        return pool_[pool_[id].parent].kind == kind;
    }

    /// Puts a region of this kind in the place of `id`, with `id` as its one child. Cut that next.
    void nest(RegionId id, Kind kind) {
        const RegionId outer = take_spare();
        pool_[outer].kind = kind;
        pool_[outer].rect = pool_[id].rect;
        pool_[outer].first_child = id;
        replace(id, outer);
        Region& inner = pool_[id];
        inner.parent = outer;
        inner.previous = nowhere;
        inner.next = nowhere;
    }

    /// Shortens a region that has no children, the way its parent is cut. Returns the rest, free.
    RegionId cut(RegionId id, Kind way, int first_length) {
        const RegionId rest_id = take_spare();
        Region& first = pool_[id];
        Region& rest = pool_[rest_id];
        rest.kind = Kind::free;
        rest.rect = first.rect;
        start(rest.rect, way) += first_length;
        length(rest.rect, way) -= first_length;
        length(first.rect, way) = first_length;
        rest.parent = first.parent;
        rest.previous = id;
        rest.next = first.next;
        pool_[first.next].previous = rest_id;
        first.next = rest_id;
        return rest_id;
    }

    [[nodiscard]] bool is_alone(RegionId id) const {
        return (pool_[id].previous | pool_[id].next) == nowhere;
    }

    /// Frees a region and merges it with its siblings, calling `merging(other)` before each other
    /// free region disappears. Its id stays the same. If that leaves it alone, call `free` next.
    template <class Merging>
    void absorb_neighbours(RegionId id, const Merging& merging) {
        Region& region = pool_[id];
        region.kind = Kind::free;
        const auto absorb = [&](RegionId other) {
            if (pool_[other].kind != Kind::free) return;
            merging(other);
            region.rect = joined(region.rect, pool_[other].rect);
            remove(other);
        };
        absorb(region.previous);
        absorb(region.next);
    }

    /// The same, as far up the tree as it will go.
    template <class Merging>
    void free(RegionId id, const Merging& merging) {
        pool_[id].kind = Kind::free;
        while (pool_[id].parent != nowhere) {
            absorb_neighbours(id, merging);
            if (!lift_if_alone(id)) return;
        }
    }

    /// Moves the right and bottom edges in. No used region may start beyond them.
    void shrink(Size size);
    /// Moves one edge out, and all that touches it.
    void stretch(Kind way, int new_length);
    /// Adds a free region beyond one edge.
    void append(Kind way, int new_length);

    /// The next region when parents come before their children, or nowhere. It keeps `depth` in
    /// step.
    [[nodiscard]] RegionId after(RegionId id, bool skip_children, int& depth) const {
        if (!skip_children && pool_[id].first_child != nowhere) {
            ++depth;
            return pool_[id].first_child;
        }
        for (; id != nowhere && pool_[id].next == nowhere; id = pool_[id].parent) --depth;
        return id != nowhere ? pool_[id].next : nowhere;
    }

private:
    static Rect joined(Rect a, Rect b) {
        const int x = std::min(a.x, b.x);
        const int y = std::min(a.y, b.y);
        return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
    }

    RegionId take_spare() {
        if (first_spare_ == nowhere) [[unlikely]] {
            pool_.emplace_back();
            return end() - 1;
        }
        const RegionId id = first_spare_;
        first_spare_ = pool_[id].next;
        return id;
    }

    void give_back(RegionId id) {
        pool_[id].kind = Kind::spare;
        pool_[id].first_child = nowhere;
        pool_[id].next = first_spare_;
        first_spare_ = id;
    }

    /// What leads to a region: its previous sibling, or else its parent. The root's is `nowhere`.
    RegionId& link_to(const Region& region) {
        const std::array links{&pool_[region.previous].next, &pool_[region.parent].first_child};
        return *links[region.previous == nowhere ? 1 : 0];
    }

    void remove(RegionId id) {
        const Region& region = pool_[id];
        link_to(region) = region.next;
        pool_[region.next].previous = region.previous;
        give_back(id);
    }

    void replace(RegionId old_id, RegionId new_id) {
        const Region& old = pool_[old_id];
        link_to(old) = new_id;
        pool_[old.next].previous = new_id;
        Region& region = pool_[new_id];
        region.parent = old.parent;
        region.previous = old.previous;
        region.next = old.next;
    }

    /// An only child takes its parent's place.
    bool lift_if_alone(RegionId id) {
        if (!is_alone(id)) return false;
        const RegionId parent = pool_[id].parent;
        replace(parent, id);
        give_back(parent);
        return true;
    }

    std::vector<Region> pool_;
    RegionId first_spare_ = nowhere;
};

}  // namespace inlay::detail::alloc
