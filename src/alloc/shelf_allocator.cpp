// Shelves stand in columns. A shelf is as high as the first allocation on it, and a column as wide
// as its first shelf needs, so both follow what is asked for. An emptied shelf merges with the
// space above and below it, and an emptied column with that beside it.
//
// What is free on a shelf is a *gap*. All other free regions are *open*.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "alloc/allocator.hpp"
#include "alloc/free_bins.hpp"

namespace inlay::detail::alloc {

namespace {

class ShelfAllocator final : public Allocator {
public:
    explicit ShelfAllocator(PageOptions options)
        : Allocator(options), gaps_(regions()), open_(regions()) {
        reindex();
    }

    [[nodiscard]] const char* find_index_fault() const override {
        std::vector<RegionId> gaps = gaps_.checked_contents();
        std::vector<RegionId> open = open_.checked_contents();
        std::ranges::sort(gaps, std::greater{});
        std::ranges::sort(open, std::greater{});
        for (RegionId id = 0; id < regions().end(); ++id) {
            if (regions()[id].kind != Kind::free) continue;
            std::vector<RegionId>& listed = regions().is_in(id, Kind::shelf) ? gaps : open;
            if (listed.empty() || listed.back() != id) return "a free region is not in its list";
            listed.pop_back();
        }
        return gaps.empty() && open.empty() ? nullptr : "a list holds a region that is not free";
    }

    [[nodiscard]] std::size_t bytes() const override {
        return sizeof(*this) + regions().bytes() + gaps_.bytes() + open_.bytes();
    }

private:
    [[gnu::flatten]] RegionId place(Request request) override {
        const RegionId id = gaps_.find(request.needed, tallest_shelf_for(request.wanted.height));
        if (id == nowhere) return place_elsewhere(request);
        const unsigned height_class = gaps_.remove_found(id);
        regions()[id].kind = Kind::used;
        if (request.wanted.width < regions()[id].rect.width)
            gaps_.add(regions().cut(id, Kind::shelf, request.wanted.width), height_class);
        return id;
    }

    /// Kept out of line, which spares the common case its registers.
    [[gnu::noinline]] RegionId place_elsewhere(Request request) {
        RegionId id = open_.search(request.needed);
        if (id != nowhere) return use_open(id, request);

        id = gaps_.search(request.needed);
        if (id == nowhere) return nowhere;
        gaps_.remove(id);
        divide(id, Kind::shelf, request.wanted.width);
        // What is left below a much lower allocation is worth keeping.
        if (regions()[id].rect.height >= 2 * request.wanted.height) return start_shelf(id, request);
        regions()[id].kind = Kind::used;
        return id;
    }

    /// While there is much open space, a new shelf wastes less than a taller one. As it runs out,
    /// it is kept for the allocations that nothing else could hold.
    [[nodiscard]] int tallest_shelf_for(int height) const {
        const auto slack = static_cast<int>((std::int64_t{height} * slack_in_1024ths_) >> 10U);
        return height + std::max(slack, height / 32);
    }

    void add_open_area(std::int64_t area) {
        open_area_ += area;
        const std::int64_t taken = 1024 - (1024 * open_area_ / regions().size().area());
        slack_in_1024ths_ = static_cast<int>(20 + (taken * taken / 2560));
    }

    /// Long shelves stay half empty when heights vary, and short ones cannot hold wide allocations.
    RegionId use_open(RegionId id, Request request) {
        remove_open(id);
        const auto [width, height] = request.wanted;
        const Size space = regions()[id].rect.size();
        const int page_width = regions().size().width;
        const int best_width =
            std::max(std::clamp(8 * height, page_width / 6, page_width / 2), width);
        const int columns = (space.width + (best_width / 2)) / best_width;
        if (columns > 1) {
            // The lower half is left in one piece for now, in case something as wide as the page
            // comes.
            if (space.width == page_width && space.height >= 32 * height) {
                divide(id, Kind::column, aligned(space.height / 2));
            }
            divide(id, Kind::row, std::max(aligned(space.width / columns), width));
        }
        return start_shelf(id, request);
    }

    RegionId start_shelf(RegionId id, Request request) {
        divide(id, Kind::column, aligned(Heights::least(Heights::above(request.wanted.height))));
        regions()[id].kind = Kind::used;
        divide(id, Kind::shelf, request.wanted.width);
        return id;
    }

    /// Shortens a region that is in no list, and lists the rest.
    void divide(RegionId id, Kind way, int first_length) {
        Regions& all = regions();
        if (first_length >= length(all[id].rect, way)) return;
        if (!all.is_in(id, way)) all.nest(id, way);
        list(all.cut(id, way, first_length));
    }

    /// Nearly always the shelf stays, and only its gaps change.
    [[gnu::flatten]] void release(RegionId id) override {
        Regions& all = regions();
        if (!all.is_in(id, Kind::shelf)) [[unlikely]]
            return release_upward(id);
        const unsigned height_class = Heights::below(all[id].rect.height);
        all.absorb_neighbours(id, [&](RegionId gap) { gaps_.remove(gap); });
        if (all.is_alone(id)) [[unlikely]]
            return release_upward(id);
        gaps_.add(id, height_class);
    }

    [[gnu::noinline]] void release_upward(RegionId id) {
        regions().free(id, [&](RegionId other) {
            if (regions().is_in(other, Kind::shelf)) return gaps_.remove(other);
            remove_open(other);
        });
        list(id);
    }

    void reindex() override {
        gaps_.reset(regions().size().height);
        open_.reset(regions().size().height);
        add_open_area(-open_area_);
        for (RegionId id = 0; id < regions().end(); ++id) {
            if (regions()[id].kind == Kind::free) list(id);
        }
    }

    [[nodiscard]] bool may_recut() const override { return true; }
    [[nodiscard]] std::size_t regions_for_each_allocation() const override { return 4; }

    void list(RegionId id) {
        if (regions().is_in(id, Kind::shelf)) return gaps_.add(id);
        open_.add(id);
        add_open_area(regions()[id].rect.size().area());
    }

    void remove_open(RegionId id) {
        open_.remove(id);
        add_open_area(-regions()[id].rect.size().area());
    }

    FreeBins gaps_;
    FreeBins open_;
    std::int64_t open_area_ = 0;
    int slack_in_1024ths_ = 0;
};

}  // namespace

std::unique_ptr<Allocator> make_shelf_allocator(PageOptions options) {
    return std::make_unique<ShelfAllocator>(options);
}

}  // namespace inlay::detail::alloc
