// `SpatialHash`, `Quadtree` and `PairTracker`, for JavaScript.

#include <algorithm>
#include <cmath>

#include <inlay/spatial.hpp>

#include "runtime.hpp"

/// Calls the filter of the query that is running. It never throws.
extern "C" bool rt_passes_filter(inlay::Id id);

namespace inlay::runtime {
namespace {

struct Index : Object {
    const SpatialQueries* queries = nullptr;
};

struct Hash : Index {
    explicit Hash(SpatialHashOptions options) : hash(options) { queries = &hash; }

    SpatialHash hash;
};

/// A number in JavaScript has 53 bits: enough for a handle's slot, and the low 27 bits of its
/// generation. This keeps the whole handle of each slot.
class HandleNumbers {
public:
    /// 0 for none.
    double add(std::optional<Handle> handle) {
        if (!handle) return 0;
        const auto slot = static_cast<std::uint32_t>(handle->bits);
        if (slot >= handles_.size()) handles_.resize(slot + 1);
        handles_[slot] = *handle;
        return number_of(*handle);
    }

    /// Null unless `add` returned this number.
    [[nodiscard]] Handle find(double number) const {
        if (std::isnan(number) || number < 1 || number > 0x1p53) return {};
        const auto slot = static_cast<std::size_t>(static_cast<std::int64_t>(number - 1) % slots);
        if (slot >= handles_.size() || number_of(handles_[slot]) != number) return {};
        return handles_[slot];
    }

private:
    static constexpr std::int64_t slots = 1 << 26;
    static constexpr std::int64_t generations = 1 << 27;
    static_assert(max_index_size < slots);

    static double number_of(Handle handle) {
        const auto generation = static_cast<std::int64_t>(handle.bits >> 32U) % generations;
        return static_cast<double>((generation * slots) + static_cast<Id>(handle.bits) + 1);
    }

    std::vector<Handle> handles_;
};

struct Tree : Index {
    explicit Tree(QuadtreeOptions options) : tree(options) { queries = &tree; }

    double insert(const LayeredItem& item) {
        // A tree takes bounds from its items only when it is queried. Until then they may crowd
        // into a few leaves, which are slow to grow.
        if (tree.size() >= size_to_prepare) {
            tree.prepare();
            size_to_prepare = 4 * tree.size();
        }
        return handles.add(tree.insert(item.id, item.box, item.layers));
    }

    bool clear() {
        size_to_prepare = first_size_to_prepare;
        return tree.clear();
    }

    static constexpr std::size_t first_size_to_prepare = 4096;

    Quadtree tree;
    HandleNumbers handles;
    std::size_t size_to_prepare = first_size_to_prepare;
};

struct Tracker : Object {
    PairTracker tracker;
};

/// The input of a bulk insertion, as `copyItemsIn` lays it out.
struct InputItems {
    InputItems() {
        InputReader reader;
        const auto lengths = reader.take<std::uint32_t>(4);
        boxes = reader.take<Box>(lengths[0]);
        ids = reader.take<Id>(lengths[1]);
        categories = reader.take<std::uint32_t>(lengths[2]);
        masks = reader.take<std::uint32_t>(lengths[3]);
    }

    [[nodiscard]] Item item(std::size_t i) const {
        return {ids.empty() ? static_cast<Id>(i) : ids[i], boxes[i]};
    }
    [[nodiscard]] LayeredItem layered_item(std::size_t i) const {
        return {item(i).id, boxes[i], masks.empty() ? Layers{} : Layers{categories[i], masks[i]}};
    }

    std::span<const Box> boxes;
    std::span<const Id> ids;
    std::span<const std::uint32_t> categories;
    std::span<const std::uint32_t> masks;
};

struct Selection {
    std::optional<Mask> mask;
    bool has_filter = false;
};

Selection next_selection;

/// Calls `query(filter)` or `query(filter, mask)`, as `rt_select` asked.
template <class Query>
auto selecting(const Query& query) {
    const Selection selection = next_selection;
    const auto filter = [&](Id id) { return !selection.has_filter || rt_passes_filter(id); };
    return selection.mask ? query(filter, *selection.mask) : query(filter);
}

/// `query(visitor, mask...)` runs the query.
template <class Query>
int give_ids(const Query& query) {
    return give_all<Id>([&](std::vector<Id>& ids) {
        ids.clear();
        selecting([&](auto filter, auto... mask) {
            const auto collect = [&](Id id) {
                if (filter(id)) ids.push_back(id);
            };
            query(collect, mask...);
        });
    });
}

template <class Query>
int give_hit(const Query& query) {
    return guarded([&] { return give(selecting(query)); });
}

}  // namespace

// SpatialHash

INLAY_EXPORT int rt_hash_new(float cell_size, bool touching) {
    return create<Hash>(SpatialHashOptions{.cell_size = cell_size, .touching = touching});
}

INLAY_EXPORT int rt_hash_insert(Hash* self, Id id, float min_x, float min_y, float max_x,
                                float max_y, std::uint32_t category, std::uint32_t mask) {
    return guarded(
        [&] { return self->hash.insert(id, {{min_x, min_y}, {max_x, max_y}}, {category, mask}); });
}

INLAY_EXPORT int rt_hash_insert_many(Hash* self) {
    return guarded([&] {
        const InputItems items;
        const std::size_t count = items.boxes.size();
        SpatialHash& hash = self->hash;
        if (!items.masks.empty())
            return hash.insert_many(count,
                                    [items](std::size_t i) { return items.layered_item(i); });
        if (!items.ids.empty())
            return hash.insert_many(count, [items](std::size_t i) { return items.item(i); });
        return hash.insert_many(count, [boxes = items.boxes.data()](std::size_t i) {
            const auto [min, max] = boxes[i];
            return Item{static_cast<Id>(i), {{min.x, min.y}, {max.x, max.y}}};
        });
    });
}

INLAY_EXPORT int rt_hash_set_layers(Hash* self, Id id, std::uint32_t category, std::uint32_t mask) {
    return guarded([&] { return self->hash.set_layers(id, {category, mask}); });
}

INLAY_EXPORT int rt_hash_clear(Hash* self) {
    return guarded([&] { return self->hash.clear(); });
}

INLAY_EXPORT int rt_hash_reserve(Hash* self, std::size_t count) {
    return guarded([&] { return self->hash.reserve(count); });
}

// Quadtree

INLAY_EXPORT int rt_tree_new(float min_x, float min_y, float max_x, float max_y, int capacity,
                             int max_depth, bool touching) {
    return create<Tree>(QuadtreeOptions{.bounds = {{min_x, min_y}, {max_x, max_y}},
                                        .capacity = capacity,
                                        .max_depth = max_depth,
                                        .post_capacity = 0,
                                        .touching = touching});
}

INLAY_EXPORT double rt_tree_insert(Tree* self, Id id, float min_x, float min_y, float max_x,
                                   float max_y, std::uint32_t category, std::uint32_t mask) {
    return guarded<double>(
        [&] { return self->insert({id, {{min_x, min_y}, {max_x, max_y}}, {category, mask}}); });
}

INLAY_EXPORT int rt_tree_insert_many(Tree* self) {
    return give_all<double>([&](std::vector<double>& handles) {
        const InputItems items;
        handles.resize(items.boxes.size());
        for (std::size_t i = 0; i < handles.size(); ++i)
            handles[i] = self->insert(items.layered_item(i));
    });
}

INLAY_EXPORT int rt_tree_move(Tree* self, double handle, float min_x, float min_y, float max_x,
                              float max_y) {
    return guarded([&] {
        return self->tree.move(self->handles.find(handle), {{min_x, min_y}, {max_x, max_y}});
    });
}

INLAY_EXPORT int rt_tree_move_many(Tree* self, std::size_t count) {
    return guarded([&] {
        InputReader reader;
        const auto handles = reader.take<double>(count);
        const auto boxes = reader.take<Box>(count);
        int moved = 0;
        for (std::size_t i = 0; i < count; ++i)
            moved += self->tree.move(self->handles.find(handles[i]), boxes[i]) ? 1 : 0;
        return moved;
    });
}

/// The input has a box for each id below `count`. Returns how many were refused.
INLAY_EXPORT int rt_tree_update(Tree* self, std::size_t count) {
    const auto boxes = InputReader().take<Box>(count);
    // With `?:`, the box would go through the stack.
    const auto next_box = [boxes](Id id, Box box) {
        if (id < boxes.size()) box = boxes[id];
        return box;
    };
    return guarded([&] { return self->tree.update(next_box).refused; });
}

INLAY_EXPORT int rt_tree_remove(Tree* self, double handle) {
    return guarded([&] { return self->tree.remove(self->handles.find(handle)); });
}

INLAY_EXPORT int rt_tree_remove_many(Tree* self, std::size_t count) {
    return guarded([&] {
        int removed = 0;
        for (const double handle : InputReader().take<double>(count))
            removed += self->tree.remove(self->handles.find(handle)) ? 1 : 0;
        return removed;
    });
}

INLAY_EXPORT int rt_tree_set_layers(Tree* self, double handle, std::uint32_t category,
                                    std::uint32_t mask) {
    return guarded(
        [&] { return self->tree.set_layers(self->handles.find(handle), {category, mask}); });
}

INLAY_EXPORT int rt_tree_get(const Tree* self, double number) {
    return guarded([&] {
        const Handle handle = self->handles.find(number);
        const std::optional<Box> box = self->tree.box(handle);
        return box && give(std::optional(
                          LayeredItem{*self->tree.id(handle), *box, *self->tree.layers(handle)}));
    });
}

INLAY_EXPORT int rt_tree_clear(Tree* self) {
    return guarded([&] { return self->clear(); });
}

INLAY_EXPORT int rt_tree_reserve(Tree* self, std::size_t count) {
    return guarded([&] { return self->tree.reserve(count); });
}

// Both indexes

/// Chooses the items that the next query may report.
INLAY_EXPORT void rt_select(bool has_mask, std::uint32_t mask, bool has_filter) {
    next_selection = {has_mask ? std::optional(Mask{mask}) : std::nullopt, has_filter};
}

INLAY_EXPORT int rt_query_box(const Index* self, float min_x, float min_y, float max_x,
                              float max_y) {
    return give_ids([&](auto visitor, auto... mask) {
        self->queries->query_box({{min_x, min_y}, {max_x, max_y}}, mask..., visitor);
    });
}

INLAY_EXPORT int rt_query_circle(const Index* self, float x, float y, float radius) {
    return give_ids([&](auto visitor, auto... mask) {
        self->queries->query_circle({{x, y}, radius}, mask..., visitor);
    });
}

INLAY_EXPORT int rt_nearest(const Index* self, float x, float y, std::size_t count) {
    return give_all<Neighbor>([&](std::vector<Neighbor>& neighbors) {
        neighbors.resize(std::min(count, self->queries->size()));
        neighbors.resize(selecting([&](auto filter, auto... mask) {
            return self->queries->nearest({x, y}, mask..., neighbors, filter);
        }));
    });
}

INLAY_EXPORT int rt_raycast(const Index* self, float from_x, float from_y, float to_x, float to_y) {
    return give_hit([&](auto filter, auto... mask) {
        return self->queries->raycast({from_x, from_y}, {to_x, to_y}, mask..., filter);
    });
}

INLAY_EXPORT int rt_raycast_all(const Index* self, float from_x, float from_y, float to_x,
                                float to_y) {
    return give_all<RayHit>([&](std::vector<RayHit>& hits) {
        selecting([&](auto filter, auto... mask) {
            self->queries->raycast_all({from_x, from_y}, {to_x, to_y}, mask..., hits, filter);
        });
    });
}

INLAY_EXPORT int rt_cast_box(const Index* self, float min_x, float min_y, float max_x, float max_y,
                             float dx, float dy) {
    return give_hit([&](auto filter, auto... mask) {
        return self->queries->cast_box({{min_x, min_y}, {max_x, max_y}}, {dx, dy}, mask..., filter);
    });
}

INLAY_EXPORT int rt_cast_circle(const Index* self, float x, float y, float radius, float dx,
                                float dy) {
    return give_hit([&](auto filter, auto... mask) {
        return self->queries->cast_circle({{x, y}, radius}, {dx, dy}, mask..., filter);
    });
}

/// Within the index if `other` is null.
INLAY_EXPORT int rt_find_pairs(const Index* self, const Index* other) {
    return give_all<Pair>([&](std::vector<Pair>& pairs) {
        if (other == nullptr) return self->queries->find_pairs(pairs);
        self->queries->find_pairs(*other->queries, pairs);
    });
}

INLAY_EXPORT int rt_prepare(const Index* self) {
    return guarded([&] { self->queries->prepare(); });
}

INLAY_EXPORT std::size_t rt_index_size(const Index* self) {
    return self->queries->size();
}

INLAY_EXPORT int rt_index_statistics(const Index* self) {
    return guarded([&] {
        const auto [items, entries, cells, depth, bytes, simd] = self->queries->statistics();
        give_doubles(items, entries, cells, depth, bytes, simd == SimdPath::wasm);
    });
}

INLAY_EXPORT int rt_index_validate(const Index* self) {
    return guarded([&] { return give_error(self->queries->validate()); });
}

// PairTracker

INLAY_EXPORT int rt_tracker_new() {
    return create<Tracker>();
}

INLAY_EXPORT int rt_tracker_update(Tracker* self, std::size_t count) {
    return guarded([&] { self->tracker.update(InputReader().take<Pair>(count)); });
}

/// Gives those that began, those that ended, or the current ones.
INLAY_EXPORT std::size_t rt_tracker_pairs(const Tracker* self, std::size_t which) {
    const std::array lists{self->tracker.began(), self->tracker.ended(), self->tracker.current()};
    output = lists[which].data();
    return lists[which].size();
}

INLAY_EXPORT bool rt_tracker_contains(const Tracker* self, Id a, Id b) {
    return self->tracker.contains({a, b});
}

INLAY_EXPORT void rt_tracker_clear(Tracker* self) {
    self->tracker.clear();
}

}  // namespace inlay::runtime
