// Images are only ever copied to another page, and into room that is free at that moment. So no
// copy overwrites the source of a later one, and no graphics API minds.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "alloc/cache/cache.hpp"

namespace inlay::detail::alloc {

namespace {

struct Tenants {
    int page = 0;
    std::int64_t area = 0;
    /// Tallest first, which is the order that shelves fill best in.
    std::vector<Cache::Number> entries = {};
};

class Compactor {
public:
    explicit Compactor(Cache& cache) : cache_(cache) {}

    /// The fullest pages go first. Each later one moves onto those if it can, and to a new page if
    /// not.
    std::size_t run() {
        for (const Tenants& tenants : fullest_first()) {
            if (move_to_finished_pages(tenants) || move_to_new_page(tenants)) {
                cache_.pages.remove(tenants.page);
                moved_ += tenants.entries.size();
            } else {
                finished_.push_back(tenants.page);
            }
        }
        return moved_;
    }

private:
    [[nodiscard]] Size size_of(Cache::Number number) const {
        return cache_.entries[number].spot.place.rect.size();
    }

    [[nodiscard]] std::vector<Tenants> fullest_first() const {
        std::vector<Tenants> pages(cache_.pages.end());
        for (int number = 0; Tenants & tenants : pages) tenants.page = number++;
        cache_.entries.for_each([&](Cache::Number number) {
            Tenants& tenants = pages[cache_.entries[number].spot.place.page];
            tenants.entries.push_back(number);
            tenants.area += size_of(number).area();
        });
        std::erase_if(pages, [&](const Tenants& tenants) {
            return cache_.pages.find(tenants.page) == nullptr;
        });
        std::ranges::sort(pages, {}, [](const Tenants& tenants) {
            return std::pair(-tenants.area, tenants.page);
        });
        for (Tenants& tenants : pages) {
            std::ranges::sort(tenants.entries, {}, [&](Cache::Number number) {
                return std::tuple(-size_of(number).height, -size_of(number).width,
                                  cache_.entries[number].key);
            });
        }
        return pages;
    }

    /// All of them or none.
    bool move_to_finished_pages(const Tenants& tenants) {
        std::vector<Spot> spots;
        for (const Cache::Number number : tenants.entries) {
            std::optional<Spot> spot;
            for (auto page = finished_.begin(); !spot && page != finished_.end(); ++page) {
                spot = cache_.pages.allocate_on(*page, size_of(number));
            }
            if (!spot) {
                for (const Spot taken : spots) cache_.pages.free(taken);
                return false;
            }
            spots.push_back(*spot);
        }
        for (std::size_t i = 0; i < spots.size(); ++i)
            cache_.relocate(tenants.entries[i], spots[i]);
        return true;
    }

    /// Not if they would fail to fit, or would all land where they are.
    bool move_to_new_page(const Tenants& tenants) {
        ShelfPage page = cache_.pages.blank(cache_.pages.find(tenants.page)->size());
        std::vector<Allocation> allocations;
        bool differs = false;
        for (const Cache::Number number : tenants.entries) {
            const auto allocation = page.allocate(size_of(number));
            if (!allocation) return false;
            allocations.push_back(*allocation);
            differs = differs || allocation->rect != cache_.entries[number].spot.place.rect;
        }
        if (!differs) return false;

        finished_.push_back(cache_.pages.add(std::move(page)));
        for (std::size_t i = 0; i < allocations.size(); ++i) {
            cache_.relocate(tenants.entries[i],
                            {{finished_.back(), allocations[i].rect}, allocations[i].id});
        }
        return true;
    }

    Cache& cache_;
    std::vector<int> finished_;
    std::size_t moved_ = 0;
};

}  // namespace

std::size_t compact(Cache& cache) {
    return Compactor(cache).run();
}

}  // namespace inlay::detail::alloc
