// Making and changing the two indexes.

#include <vector>

#include <inlay/quadtree.hpp>
#include <inlay/spatial_hash.hpp>

#include "capi/index.hpp"

// NOLINTBEGIN(readability-identifier-naming): C has named them.
struct inlay_hash {
    inlay::SpatialHash hash;
    inlay_index index = {hash};
};

struct inlay_tree {
    inlay::Quadtree tree;
    inlay_index index = {tree};
    std::vector<inlay_posted_item> posted = {};
};
// NOLINTEND(readability-identifier-naming)

namespace capi = inlay::detail::capi;

inlay_status inlay_hash_create(float cell_size, inlay_hash** hash) {
    return capi::create(
        true, hash, [&] { return new inlay_hash{inlay::SpatialHash({.cell_size = cell_size})}; });
}

void inlay_hash_destroy(inlay_hash* hash) {
    delete hash;
}

const inlay_index* inlay_hash_index(const inlay_hash* hash) {
    return hash != nullptr ? &hash->index : nullptr;
}

inlay_status inlay_hash_insert(inlay_hash* hash, const uint32_t* ids, const inlay_box* boxes,
                               size_t count, inlay_workers* workers) {
    return capi::change(hash != nullptr && capi::have(count, ids, boxes), [&] {
        const auto item_at = [&](size_t index) {
            return inlay::Item{ids[index], capi::from_c(boxes[index])};
        };
        return hash->hash.insert_many(count, item_at, capi::executor_of(workers)) == count;
    });
}

inlay_status inlay_hash_clear(inlay_hash* hash) {
    return capi::change(hash != nullptr, [&] { return hash->hash.clear(); });
}

inlay_status inlay_hash_reserve(inlay_hash* hash, size_t count) {
    return capi::change(hash != nullptr, [&] { return hash->hash.reserve(count); });
}

inlay_tree_options inlay_tree_defaults(inlay_box bounds) {
    const inlay::QuadtreeOptions usual;
    return {bounds, usual.capacity, usual.max_depth, usual.parallel_depth, usual.post_capacity};
}

inlay_status inlay_tree_create(const inlay_tree_options* options, inlay_tree** tree) {
    return capi::create(options != nullptr, tree, [&] {
        return new inlay_tree{
            inlay::Quadtree({capi::from_c(options->bounds), options->capacity, options->max_depth,
                             options->parallel_depth, options->post_capacity})};
    });
}

void inlay_tree_destroy(inlay_tree* tree) {
    delete tree;
}

const inlay_index* inlay_tree_index(const inlay_tree* tree) {
    return tree != nullptr ? &tree->index : nullptr;
}

inlay_status inlay_tree_insert(inlay_tree* tree, const uint32_t* ids, const inlay_box* boxes,
                               size_t count, uint64_t* handles) {
    return capi::for_each_item(tree != nullptr && capi::have(count, ids, boxes, handles), count,
                               INLAY_REFUSED, [&](size_t index) {
                                   handles[index] =
                                       tree->tree.insert(ids[index], capi::from_c(boxes[index]))
                                           .value_or(inlay::Handle{})
                                           .bits;
                                   return handles[index] != 0;
                               });
}

inlay_status inlay_tree_move(inlay_tree* tree, const uint64_t* handles, const inlay_box* boxes,
                             size_t count) {
    return capi::for_each_item(tree != nullptr && capi::have(count, handles, boxes), count,
                               INLAY_REFUSED, [&](size_t index) {
                                   return tree->tree.move({handles[index]},
                                                          capi::from_c(boxes[index]));
                               });
}

inlay_status inlay_tree_remove(inlay_tree* tree, const uint64_t* handles, size_t count) {
    return capi::for_each_item(tree != nullptr && capi::have(count, handles), count, INLAY_REFUSED,
                               [&](size_t index) { return tree->tree.remove({handles[index]}); });
}

inlay_status inlay_tree_clear(inlay_tree* tree) {
    return capi::change(tree != nullptr, [&] { return tree->tree.clear(); });
}

inlay_status inlay_tree_reserve(inlay_tree* tree, size_t count) {
    return capi::change(tree != nullptr, [&] { return tree->tree.reserve(count); });
}

inlay_status inlay_tree_item(const inlay_tree* tree, uint64_t handle, uint32_t* id,
                             inlay_box* box) {
    return capi::guarded(tree != nullptr, [&]() -> inlay_status {
        const std::optional<inlay::Box> found = tree->tree.box({handle});
        if (!found) return INLAY_NONE;
        capi::give(id, tree->tree.id({handle}).value_or(0));
        return capi::give(box, capi::to_c(*found));
    });
}

inlay_status inlay_tree_post(inlay_tree* tree, const uint32_t* ids, const inlay_box* boxes,
                             size_t count) {
    return capi::for_each_item(
        tree != nullptr && capi::have(count, ids, boxes), count, INLAY_REFUSED,
        [&](size_t index) { return tree->tree.post(ids[index], capi::from_c(boxes[index])); });
}

inlay_status inlay_tree_update(inlay_tree* tree, inlay_stepper step, void* context,
                               inlay_workers* workers, inlay_update_report* report) {
    return capi::change(tree != nullptr, [&] {
        const auto next_box = [&](inlay::Id id, inlay::Box box) {
            inlay_box next = capi::to_c(box);
            if (step != nullptr) step(context, id, &next);
            return capi::from_c(next);
        };
        const inlay::UpdateReport done = tree->tree.update(next_box, capi::executor_of(workers));
        // An update from inside another is refused, and may be on any thread.
        if (!done.posted.empty()) tree->posted.clear();
        for (const auto& [id, handle] : done.posted) tree->posted.push_back({id, handle.bits});
        capi::give(report,
                   {tree->posted.data(), done.posted.size(), done.reinserted, done.refused});
        return done.refused == 0;
    });
}
