// `AtlasCache`, for JavaScript.

#include <inlay/atlas_cache.hpp>

#include "runtime.hpp"

namespace inlay::runtime {
namespace {

struct Cache : Object {
    explicit Cache(AtlasCacheOptions options) : cache(options) {}

    AtlasCache cache;
};

AtlasCache::Key key_of(double number) {
    return static_cast<AtlasCache::Key>(number);
}

/// `look_up(i)` gives the entry of the key at i, if it has one.
template <class LookUp>
int give_entries(std::size_t count, const LookUp& look_up) {
    return give_all<CacheEntry>([&](std::vector<CacheEntry>& entries) {
        entries.resize(count);
        for (std::size_t i = 0; i < count; ++i)
            entries[i] = look_up(i).value_or(CacheEntry{.page = -1});
    });
}

/// As `readEvent` reads it.
struct OutputEvent {
    double key;
    CacheEvent::Kind kind;
    Size size;
    CacheEntry target;
    CacheEntry source;
};
static_assert(sizeof(OutputEvent) == 16 * sizeof(int));

}  // namespace

INLAY_EXPORT int rt_cache_new(int width, int height, int max_width, int max_height, int max_pages,
                              int padding, int alignment, int keep_frames, int border) {
    return create<Cache>(AtlasCacheOptions{{width, height},
                                           {max_width, max_height},
                                           max_pages,
                                           padding,
                                           alignment,
                                           keep_frames,
                                           border});
}

INLAY_EXPORT int rt_cache_begin_frame(Cache* self) {
    return guarded([&] { self->cache.begin_frame(); });
}

INLAY_EXPORT int rt_cache_find(Cache* self, double key, bool marks_used) {
    return guarded([&] {
        return give(marks_used ? self->cache.find(key_of(key)) : self->cache.peek(key_of(key)));
    });
}

INLAY_EXPORT int rt_cache_find_many(Cache* self, std::size_t count) {
    const auto keys = InputReader().take<double>(count);
    return give_entries(count, [&](std::size_t i) { return self->cache.find(key_of(keys[i])); });
}

INLAY_EXPORT int rt_cache_insert(Cache* self, double key, int width, int height) {
    return guarded([&] { return give(self->cache.insert(key_of(key), {width, height})); });
}

INLAY_EXPORT int rt_cache_insert_many(Cache* self, std::size_t count) {
    InputReader reader;
    const auto keys = reader.take<double>(count);
    const auto sizes = reader.take<Size>(count);
    return give_entries(
        count, [&](std::size_t i) { return self->cache.insert(key_of(keys[i]), sizes[i]); });
}

/// Returns the status.
INLAY_EXPORT int rt_cache_try_insert(Cache* self, double key, int width, int height) {
    return guarded([&] {
        const auto [entry, status] = self->cache.try_insert(key_of(key), {width, height});
        give(entry);
        return status;
    });
}

INLAY_EXPORT int rt_cache_erase(Cache* self, double key) {
    return guarded([&] { return self->cache.erase(key_of(key)); });
}

INLAY_EXPORT int rt_cache_set_pinned(Cache* self, double key, bool pinned) {
    return guarded(
        [&] { return pinned ? self->cache.pin(key_of(key)) : self->cache.unpin(key_of(key)); });
}

INLAY_EXPORT int rt_cache_evict_unused(Cache* self, int frames) {
    return guarded([&] { return self->cache.evict_unused(frames); });
}

INLAY_EXPORT int rt_cache_compact(Cache* self) {
    return guarded([&] { return self->cache.compact(); });
}

INLAY_EXPORT int rt_cache_set_max_size(Cache* self, int width, int height) {
    return guarded([&] { return self->cache.set_max_size({width, height}); });
}

INLAY_EXPORT int rt_cache_drain_events(Cache* self) {
    return give_all<OutputEvent>([&](std::vector<OutputEvent>& events) {
        events.clear();
        for (const auto& [kind, page, size, key, rect, source] : self->cache.drain_events())
            events.push_back({static_cast<double>(key), kind, size, {page, rect}, source});
    });
}

INLAY_EXPORT std::size_t rt_cache_size(const Cache* self) {
    return self->cache.size();
}

INLAY_EXPORT int rt_cache_statistics(const Cache* self) {
    return guarded([&] {
        const auto [entries, pages, used_area, page_area, hits, misses, evictions] =
            self->cache.statistics();
        give_doubles(entries, pages, used_area, page_area, hits, misses, evictions);
    });
}

INLAY_EXPORT int rt_cache_validate(const Cache* self) {
    return guarded([&] { return give_error(self->cache.validate()); });
}

}  // namespace inlay::runtime
