#include <algorithm>
#include <array>
#include <vector>

#include "capi/index.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): C has named it.
struct inlay_pair_buffer {
    std::vector<inlay::Pair> pairs;
};

namespace inlay::detail::capi {
namespace {

/// `query(visitor)` runs the query.
template <class Query>
inlay_status collect_ids(const inlay_index* index, uint32_t* ids, std::size_t capacity,
                         std::size_t* count, const Query& query) {
    return guarded(index != nullptr && have(capacity, ids), [&] {
        std::size_t found = 0;
        query([&](Id id) {
            if (found < capacity) ids[found] = id;
            ++found;
        });
        return give(count, found);
    });
}

}  // namespace
}  // namespace inlay::detail::capi

namespace capi = inlay::detail::capi;

inlay_status inlay_pair_buffer_create(inlay_pair_buffer** buffer) {
    return capi::create(true, buffer, [] { return new inlay_pair_buffer; });
}

void inlay_pair_buffer_destroy(inlay_pair_buffer* buffer) {
    delete buffer;
}

size_t inlay_index_size(const inlay_index* index) {
    return index != nullptr ? index->queries.size() : 0;
}

inlay_status inlay_index_prepare(const inlay_index* index, inlay_workers* workers) {
    return capi::guarded(index != nullptr, [&] {
        index->queries.prepare(capi::executor_of(workers));
        return INLAY_OK;
    });
}

inlay_status inlay_index_query_box(const inlay_index* index, inlay_box box, uint32_t* ids,
                                   size_t capacity, size_t* count) {
    return capi::collect_ids(index, ids, capacity, count, [&](const auto& visitor) {
        index->queries.query_box(capi::from_c(box), visitor);
    });
}

inlay_status inlay_index_query_circle(const inlay_index* index, inlay_vec2 center, float radius,
                                      uint32_t* ids, size_t capacity, size_t* count) {
    return capi::collect_ids(index, ids, capacity, count, [&](const auto& visitor) {
        index->queries.query_circle({capi::from_c(center), radius}, visitor);
    });
}

inlay_status inlay_index_query_point(const inlay_index* index, inlay_vec2 point, uint32_t* ids,
                                     size_t capacity, size_t* count) {
    return inlay_index_query_box(index, {point, point}, ids, capacity, count);
}

inlay_status inlay_index_find_pairs(const inlay_index* index, const inlay_index* other,
                                    inlay_workers* workers, inlay_pair_buffer* buffer,
                                    const inlay_pair** pairs, size_t* count) {
    static_assert(sizeof(inlay_pair) == sizeof(inlay::Pair) &&
                  offsetof(inlay_pair, b) == offsetof(inlay::Pair, b));
    return capi::guarded(index != nullptr && buffer != nullptr, [&] {
        if (other != nullptr) {
            index->queries.find_pairs(other->queries, buffer->pairs, capi::executor_of(workers));
        } else {
            index->queries.find_pairs(buffer->pairs, capi::executor_of(workers));
        }
        capi::give(pairs, reinterpret_cast<const inlay_pair*>(buffer->pairs.data()));
        return capi::give(count, buffer->pairs.size());
    });
}

inlay_status inlay_index_raycast(const inlay_index* index, inlay_vec2 from, inlay_vec2 to,
                                 inlay_filter filter, void* context, inlay_ray_hit* hit) {
    return capi::guarded(index != nullptr, [&]() -> inlay_status {
        const auto found = index->queries.raycast(
            capi::from_c(from), capi::from_c(to),
            [&](inlay::Id id) { return filter == nullptr || filter(context, id); });
        return found ? capi::give(hit,
                                  {found->id, found->fraction, {found->normal.x, found->normal.y}})
                     : INLAY_NONE;
    });
}

inlay_status inlay_index_nearest(const inlay_index* index, inlay_vec2 point, inlay_filter filter,
                                 void* context, inlay_neighbor* neighbors, size_t capacity,
                                 size_t* count) {
    return capi::guarded(index != nullptr && capi::have(capacity, neighbors), [&] {
        // The usual few need no memory from the heap.
        const size_t wanted = std::min(capacity, index->queries.size());
        std::array<inlay::Neighbor, 64> few;
        std::vector<inlay::Neighbor> many(wanted > few.size() ? wanted : 0);
        const std::span<inlay::Neighbor> room(many.empty() ? few.data() : many.data(), wanted);
        const size_t found = index->queries.nearest(capi::from_c(point), room, [&](inlay::Id id) {
            return filter == nullptr || filter(context, id);
        });
        for (size_t rank = 0; rank < found; ++rank)
            neighbors[rank] = {room[rank].id, room[rank].distance};
        return capi::give(count, found);
    });
}
