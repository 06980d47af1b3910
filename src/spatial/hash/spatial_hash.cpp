#include <algorithm>
#include <atomic>

#include <inlay/spatial_hash.hpp>

#include "core/parallel.hpp"
#include "spatial/hash/hash_index.hpp"
#include "spatial/paths.hpp"

namespace inlay {

using namespace detail::spatial;

namespace {

HashIndex& as_hash(Index& index) {
    return static_cast<HashIndex&>(index);
}

/// Kept apart, so that the common case of `insert` is a few instructions.
[[gnu::noinline]] bool make_way_for_one(HashIndex& hash) {
    ItemList& items = hash.items;
    if (items.size == max_index_size || !hash.gate.begin_change()) return false;
    if (items.size == items.ids.size()) {
        items.make_room(std::min(grown(items.size), max_index_size));
    }
    return true;
}

/// Closes the gaps that this leaves, and returns the new end.
std::size_t drop_invalid(ItemList& items, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
        if (!is_valid(items.boxes[i])) continue;
        items.ids[first] = items.ids[i];
        items.boxes[first++] = items.boxes[i];
    }
    return first;
}

}  // namespace

SpatialHash::SpatialHash(SpatialHashOptions options)
    : SpatialQueries(choose_path(options.simd).make_hash(options)) {}

bool SpatialHash::insert(Id id, Box box) {
    if (!is_valid(box)) return false;
    HashIndex& hash = as_hash(index());
    ItemList& items = hash.items;
    if (items.size == items.ids.size() || !hash.gate.changing()) [[unlikely]] {
        if (!make_way_for_one(hash)) return false;
    }
    items.ids[items.size] = id;
    items.boxes[items.size++] = box;
    return true;
}

std::size_t SpatialHash::insert_filled(std::size_t count, Filler fill, Executor* executor) {
    HashIndex& hash = as_hash(index());
    ItemList& items = hash.items;
    const std::size_t first = items.size;
    if (count > max_index_size - first || !hash.gate.begin_change()) return 0;
    const std::size_t end = first + count;
    items.make_room(end, std::min(grown(end), max_index_size) - end);

    std::atomic<bool> all_valid = true;
    {
        const auto holding = hash.gate.hold();
        constexpr std::size_t batch = 1024;
        const std::size_t parts = std::min<std::size_t>((count / (8 * batch)) + 1, 64);
        detail::parallel_for(if_threads_pay(executor, count), parts, [&](std::size_t number) {
            const Part part{number, parts};
            for (std::size_t i = part.begin(count); i < part.end(count); i += batch) {
                const std::span boxes(&items.boxes[first + i],
                                      std::min(batch, part.end(count) - i));
                fill(i, {&items.ids[first + i], boxes.size()}, boxes);
                if (!std::ranges::all_of(boxes, is_valid)) all_valid = false;
            }
        });
    }
    if (!hash.gate.begin_change()) return 0;
    items.size = all_valid ? end : drop_invalid(items, first, end);
    return items.size - first;
}

bool SpatialHash::clear() {
    if (!index().gate.begin_change()) return false;
    as_hash(index()).clear();
    return true;
}

bool SpatialHash::reserve(std::size_t count) {
    if (count > max_index_size || !index().gate.begin_change()) return false;
    as_hash(index()).reserve(count);
    return true;
}

float SpatialHash::cell_size() const {
    const auto reading = index().read();
    return as_hash(index()).cell_size();
}

}  // namespace inlay
