#include "atlas/layout/seats.hpp"

#include <algorithm>
#include <numeric>

#include "atlas/bounds.hpp"
#include "atlas/layout/bundling.hpp"
#include "pack/one_page.hpp"

namespace inlay::detail {
namespace {

struct SeatsToPack {
    SeatsToPack(std::span<const Seat> seats, std::span<const std::size_t> chosen,
                PackOptions for_all)
        : options(std::move(for_all)) {
        sizes.reserve(chosen.size());
        for (const std::size_t index : chosen) {
            sizes.push_back(seats[index].size);
            if (options.rotate) options.upright.push_back(seats[index].stays_upright);
        }
    }

    std::vector<Size> sizes;
    PackOptions options;
};

/// Packs the originals of some seats, and adds their pages and placements to the layout.
Result<void> add_pages(Layout& layout, std::span<const Seat> seats,
                       std::span<const std::size_t> members, const PackOptions& options,
                       Executor* executor) {
    const std::vector<std::size_t> originals = originals_of(seats, members);
    const SeatsToPack job(seats, originals, options);
    const Result<Layout> part = pack(job.sizes, job.options, executor);
    if (!part) return part.error();
    for (const std::size_t member : members) {
        const auto found = std::ranges::lower_bound(originals, seats[member].original);
        layout.placements[member] = part->placements[found - originals.begin()];
        layout.placements[member].page += static_cast<int>(layout.pages.size());
    }
    layout.pages.insert(layout.pages.end(), part->pages.begin(), part->pages.end());
    return {};
}

}  // namespace

std::vector<std::vector<std::size_t>> bundles_of(std::span<const Seat> seats) {
    std::vector<std::vector<std::size_t>> bundles(seats.size());
    for (std::size_t index = 0; index < seats.size(); ++index)
        bundles[seats[index].bundle].push_back(index);
    std::erase_if(bundles, [](const auto& bundle) { return bundle.empty(); });
    return bundles;
}

std::vector<std::size_t> originals_of(std::span<const Seat> seats,
                                      std::span<const std::size_t> members) {
    std::vector<std::size_t> originals(members.size());
    std::ranges::transform(members, originals.begin(),
                           [&](std::size_t index) { return seats[index].original; });
    std::ranges::sort(originals);
    originals.erase(std::ranges::unique(originals).begin(), originals.end());
    return originals;
}

bool fit_on_one_page(std::span<const Seat> seats, std::span<const std::size_t> chosen,
                     const PackOptions& options) {
    SeatsToPack quick(seats, chosen, options);
    quick.options.effort = Effort::fast;
    return packs_on_one_page(quick.sizes, quick.options);
}

bool keeps_bundles_whole(std::span<const Seat> seats, const Layout& layout) {
    for (std::size_t index = 0; index < seats.size(); ++index) {
        if (layout.placements[index].page != layout.placements[seats[index].bundle].page)
            return false;
    }
    return true;
}

bool is_a_layout_of(std::span<const Seat> seats, const PackOptions& options, const Layout& layout) {
    const auto is_allowed = [&](Size page) {
        return Size{1, 1}.fits_in(page) && page.fits_in(options.size.value_or(options.max_size));
    };
    const auto takes = [&](const Seat& seat, const Placement& place) {
        return place.page >= 0 && place.page < std::ssize(layout.pages) &&
               lies_within(place.rect, layout.pages[place.page]) &&
               place.rect.size() == (place.rotated ? seat.size.transposed() : seat.size);
    };
    return std::ranges::all_of(layout.pages, is_allowed) &&
           std::ranges::equal(seats, layout.placements, takes);
}

Result<Layout> lay_out(std::span<const Seat> seats, const PackOptions& options,
                       Executor* executor) {
    std::vector<std::size_t> all(seats.size());
    std::iota(all.begin(), all.end(), 0);
    Layout layout = {{}, std::vector<Placement>(seats.size())};
    if (const Result<void> added = add_pages(layout, seats, all, options, executor); !added)
        return added.error();
    if (keeps_bundles_whole(seats, layout)) return layout;

    // More effort is never worse, so what a quick search fitted on a page still fits.
    layout.pages.clear();
    for (const std::vector<std::size_t>& members : share_out_bundles(seats, options)) {
        if (const Result<void> added = add_pages(layout, seats, members, options, executor); !added)
            return added.error();
    }
    return layout;
}

}  // namespace inlay::detail
