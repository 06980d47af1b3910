// Pages are filled one at a time, largest bundles first. Only packing can tell what fits, so each
// round offers the page as many bundles as their area allows, and halves its way to the most that
// it takes. That needs a few dozen quick searches a page, however many bundles there are.

#include "atlas/layout/bundling.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "pack/page_rules.hpp"

namespace inlay::detail {
namespace {

using Members = std::vector<std::size_t>;

class Bundler {
public:
    Bundler(std::span<const Seat> seats, const PackOptions& options)
        : seats_(seats), options_(options), rules_(PageRules::from(options).value()) {}

    std::vector<Members> share_out() {
        queue_bundles();
        std::vector<Members> pages;
        while (!waiting_.empty()) pages.push_back(fill_a_page());
        return pages;
    }

private:
    using Queue = std::multimap<Area, Members, std::greater<>>;

    [[nodiscard]] Area area_of(const Members& members) const {
        Area area = 0;
        for (const std::size_t index : originals_of(seats_, members))
            area += rules_.cell_of(seats_[index].size).area();
        return area;
    }

    [[nodiscard]] bool fit(const Members& members) const {
        return area_of(members) <= rules_.largest_room().area() &&
               fit_on_one_page(seats_, originals_of(seats_, members), options_);
    }

    /// A seat with no bundle to stay with goes with its duplicates.
    void queue_bundles() {
        std::vector<Members> bundles;
        Members loose;
        for (Members& bundle : bundles_of(seats_)) {
            if (bundle.size() > 1 && fit(bundle)) {
                bundles.push_back(std::move(bundle));
            } else {
                loose.insert(loose.end(), bundle.begin(), bundle.end());
            }
        }
        std::map<std::size_t, std::size_t> bundle_of_original;
        for (std::size_t bundle = 0; bundle < bundles.size(); ++bundle) {
            for (const std::size_t index : bundles[bundle])
                bundle_of_original.try_emplace(seats_[index].original, bundle);
        }
        for (const std::size_t index : loose) {
            const auto [entry, is_new] =
                bundle_of_original.try_emplace(seats_[index].original, bundles.size());
            if (is_new) bundles.emplace_back();
            bundles[entry->second].push_back(index);
        }
        for (Members& bundle : bundles) {
            const Area area = area_of(bundle);
            waiting_.emplace(area, std::move(bundle));
        }
    }

    /// The largest bundles up to `largest`, for as long as their area adds up to no more than
    /// `room`.
    [[nodiscard]] std::vector<Queue::iterator> offer(Area room, Area largest) {
        std::vector<Queue::iterator> offered;
        for (auto next = waiting_.lower_bound(std::min(room, largest)); next != waiting_.end();) {
            offered.push_back(next);
            room -= next->first;
            ++next;
            if (next != waiting_.end() && next->first > room) next = waiting_.lower_bound(room);
        }
        return offered;
    }

    static Members joined_by(Members members, std::span<const Queue::iterator> bundles) {
        for (const auto bundle : bundles)
            members.insert(members.end(), bundle->second.begin(), bundle->second.end());
        return members;
    }

    Members fill_a_page() {
        constexpr int rounds = 6;
        Members page = std::move(waiting_.extract(waiting_.begin()).mapped());
        Area largest = rules_.largest_room().area();
        for (int round = 0; round < rounds; ++round) {
            const auto offered = offer(rules_.largest_room().area() - area_of(page), largest);
            if (offered.empty()) break;
            std::size_t taken = 0;
            std::size_t refused = offered.size() + 1;
            for (std::size_t count = offered.size(); count > taken; count = (taken + refused) / 2)
                (fit(joined_by(page, std::span(offered).first(count))) ? taken : refused) = count;

            page = joined_by(std::move(page), std::span(offered).first(taken));
            if (taken < offered.size()) largest = offered[taken]->first * 2 / 3;
            for (std::size_t index = 0; index < taken; ++index) waiting_.erase(offered[index]);
        }
        return page;
    }

    std::span<const Seat> seats_;
    const PackOptions& options_;
    PageRules rules_;
    Queue waiting_;
};

}  // namespace

std::vector<Members> share_out_bundles(std::span<const Seat> seats, const PackOptions& options) {
    return Bundler(seats, options).share_out();
}

}  // namespace inlay::detail
