#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <inlay/atlas_cache.hpp>

#include "alloc/cache/entry_table.hpp"
#include "alloc/cache/event_log.hpp"
#include "alloc/cache/page_set.hpp"

namespace inlay::detail::alloc {

/// What stands behind `AtlasCache`.
class Cache {
public:
    using Number = EntryTable::Number;

    explicit Cache(const AtlasCacheOptions& options);

    EventLog events;
    PageSet pages;
    EntryTable entries;
    std::int64_t frame = 0;
    /// Only its counts are kept up.
    CacheStatistics history;

    /// Finds the key, and counts that as a use.
    Number use(std::uint64_t key);
    std::optional<CacheEntry> insert(std::uint64_t key, Size size);
    void erase(Number number);
    std::size_t evict_unused(int frames);

    /// Moves an entry to room on another page, and logs what takes its image there.
    void relocate(Number number, Spot spot);

    [[nodiscard]] const char* find_fault() const;

private:
    std::optional<Spot> make_room(Size size);
    /// Returns the page that it was on, unless nothing has gone unused for more than `frames`.
    std::optional<int> evict_oldest(int frames);
    void ask_for_upload(Entry& entry);

    int keep_frames_;
};

/// Returns how many entries moved.
std::size_t compact(Cache& cache);

}  // namespace inlay::detail::alloc
