#include "alloc/cache/cache.hpp"

#include <algorithm>
#include <utility>

namespace inlay::detail::alloc {

Cache::Cache(const AtlasCacheOptions& options)
    : pages(options, events), keep_frames_(std::max(options.keep_frames, 0)) {}

Cache::Number Cache::use(std::uint64_t key) {
    const Number number = entries.find(key);
    if (number == EntryTable::none) return number;
    entries[number].last_used = frame;
    entries.make_newest(number);
    return number;
}

std::optional<CacheEntry> Cache::insert(std::uint64_t key, Size size) {
    if (size.width <= 0 || size.height <= 0 || !size.fits_in(pages.max_size())) return std::nullopt;
    Number number = use(key);
    if (number != EntryTable::none && entries[number].spot.place.rect.size() == size)
        return entries[number].spot.place;

    const std::optional<Spot> spot = make_room(size);
    if (!spot) return std::nullopt;
    if (number == EntryTable::none) {
        number = entries.add({.key = key, .spot = *spot, .last_used = frame});
    } else {
        events.withdraw(entries[number].upload);
        pages.free(std::exchange(entries[number].spot, *spot));
    }
    ask_for_upload(entries[number]);
    return spot->place;
}

// An upload that is still waiting is withdrawn, as the renderer may no longer have the image.
void Cache::erase(Number number) {
    events.withdraw(entries[number].upload);
    pages.free(entries[number].spot);
    entries.remove(number);
}

std::size_t Cache::evict_unused(int frames) {
    std::size_t count = 0;
    while (evict_oldest(std::max(frames, keep_frames_))) ++count;
    return count;
}

void Cache::relocate(Number number, Spot spot) {
    Entry& entry = entries[number];
    const Spot old = std::exchange(entry.spot, spot);
    pages.free(old);
    if (events.withdraw(entry.upload)) return ask_for_upload(entry);
    events.add({.kind = CacheEvent::Kind::copy,
                .page = spot.place.page,
                .key = entry.key,
                .rect = spot.place.rect,
                .source = old.place});
}

const char* Cache::find_fault() const {
    if (!entries.is_sound()) return "the table of keys is broken";
    std::size_t allocations = 0;
    for (int number = 0; number < pages.end(); ++number) {
        const ShelfPage* const page = pages.find(number);
        if (page == nullptr) continue;
        if (!page->validate()) return "a page is broken";
        allocations += page->statistics().allocations;
    }
    std::size_t placed = 0;
    entries.for_each([&](Number number) {
        const auto [place, id] = entries[number].spot;
        const ShelfPage* const page = pages.find(place.page);
        placed += page != nullptr && page->rect(id) == place.rect ? 1 : 0;
    });
    return placed == entries.size() && placed == allocations ? nullptr
                                                             : "the keys and the pages disagree";
}

std::optional<Spot> Cache::make_room(Size size) {
    if (const auto spot = pages.allocate(size)) return spot;
    bool evicted = false;
    while (const std::optional<int> page = evict_oldest(keep_frames_)) {
        if (const auto spot = pages.allocate_on(*page, size)) return spot;
        evicted = true;
    }
    // A page that was too crowded for growth to help may not be now.
    return evicted ? pages.allocate(size) : std::nullopt;
}

std::optional<int> Cache::evict_oldest(int frames) {
    const Number number = entries.oldest_unpinned();
    if (number == EntryTable::none || frame - entries[number].last_used <= frames)
        return std::nullopt;
    const CacheEntry place = entries[number].spot.place;
    events.add({.kind = CacheEvent::Kind::evicted,
                .page = place.page,
                .key = entries[number].key,
                .rect = place.rect});
    ++history.evictions;
    erase(number);
    return place.page;
}

void Cache::ask_for_upload(Entry& entry) {
    const auto [page, rect] = entry.spot.place;
    entry.upload = events.add(
        {.kind = CacheEvent::Kind::upload, .page = page, .key = entry.key, .rect = rect});
}

}  // namespace inlay::detail::alloc
