#include "atlas/layout/keeping.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

#include "atlas/layout/kept_page.hpp"

namespace inlay::detail {
namespace {

class Keeper {
public:
    Keeper(std::span<const Seat> seats, const PackOptions& options)
        : seats_(seats),
          options_(options),
          rules_(PageRules::from(options).value()),
          placements_(seats.size()) {}

    void keep(const FormerLayout& former) {
        int least = max_page_side;
        for (const Seat& seat : seats_)
            least = std::min({least, seat.size.width, seat.size.height});
        for (const Size size : former.pages) pages_.emplace_back(rules_, size, Size{least, least});

        // Of different seats that claim one place, the first gets it.
        std::map<std::tuple<std::size_t, int, int, int, bool>, bool> claims;
        for (std::size_t index = 0; index < seats_.size(); ++index) {
            const std::optional<Placement>& was = former.placements[index];
            const bool may_be_turned =
                options_.rotate && (!seats_[index].stays_upright || seats_[index].could_turn_alone);
            if (!was || (was->rotated && !may_be_turned)) continue;
            const auto [claim, is_new] = claims.try_emplace(
                {seats_[index].original, was->page, was->rect.x, was->rect.y, was->rotated});
            if (is_new) claim->second = pages_[was->page].keep(was->rect);
            if (claim->second) settle(index, *was);
        }
    }

    /// Largest first, while the gaps are at their largest.
    void add_the_rest() {
        std::vector<Members> bundles = bundles_of(seats_);
        std::ranges::stable_sort(bundles, std::greater{}, [&](const Members& bundle) {
            return std::pair(bundle.size() > 1, seats_[bundle.front()].size.area());
        });
        for (const Members& bundle : bundles) add_bundle(bundle);
    }

    /// What found no room on the former pages gets a layout of its own, on new ones.
    Result<Layout> finish(Executor* executor) {
        Layout layout;
        for (const auto& placement : placements_)
            layout.placements.push_back(placement.value_or(Placement{-1, {}}));
        const int last_used = std::ranges::max(layout.placements, {}, &Placement::page).page;
        // A page that has emptied shrinks, but stays, so that the later ones keep their numbers.
        layout.pages.resize(last_used + 1, rules_.page_around({}));
        for (const Placement& placement : layout.placements) {
            if (placement.page >= 0) layout.pages[placement.page] = pages_[placement.page].size();
        }

        Members homeless;
        std::vector<Seat> seats;
        std::map<std::size_t, std::size_t> originals;
        std::map<std::size_t, std::size_t> bundles;
        for (std::size_t index = 0; index < seats_.size(); ++index) {
            if (placements_[index]) continue;
            Seat seat = seats_[index];
            seat.original = originals.try_emplace(seat.original, seats.size()).first->second;
            seat.bundle = bundles.try_emplace(seat.bundle, seats.size()).first->second;
            seats.push_back(seat);
            homeless.push_back(index);
        }
        const Result<Layout> rest = lay_out(seats, options_, executor);
        if (!rest) return rest.error();
        for (std::size_t turn = 0; turn < homeless.size(); ++turn) {
            layout.placements[homeless[turn]] = rest->placements[turn];
            layout.placements[homeless[turn]].page += last_used + 1;
        }
        layout.pages.insert(layout.pages.end(), rest->pages.begin(), rest->pages.end());
        return layout;
    }

private:
    using Members = std::vector<std::size_t>;

    void settle(std::size_t index, const Placement& placement) {
        placements_[index] = placement;
        if (placement.rotated && seats_[index].stays_upright) return;
        stored_.try_emplace({seats_[index].original, placement.page}, placement);
    }

    void add_bundle(const Members& bundle) {
        const auto placed = std::ranges::find_if(
            bundle, [&](std::size_t index) { return placements_[index].has_value(); });
        if (placed != bundle.end() && add_to(placements_[*placed].value_or(Placement{}).page,
                                             bundle, KeptPage::Growth::allowed)) {
            return;
        }
        if (bundle.size() == 1) {
            const auto twin = stored_.lower_bound({seats_[bundle[0]].original, 0});
            if (twin != stored_.end() && twin->first.first == seats_[bundle[0]].original)
                return settle(bundle[0], twin->second);
        } else if (!fit_on_one_page(seats_, originals_of(seats_, bundle), options_)) {
            for (const std::size_t index : bundle) add_bundle({index});
            return;
        }
        for (const auto growth : {KeptPage::Growth::refused, KeptPage::Growth::allowed}) {
            for (int page = 0; page < std::ssize(pages_); ++page) {
                if (add_to(page, bundle, growth)) return;
            }
        }
        for (const std::size_t index : bundle) placements_[index].reset();
    }

    /// Brings the whole bundle to the page, or changes nothing.
    bool add_to(int page, const Members& bundle, KeptPage::Growth growth) {
        Members absent = bundle;
        std::erase_if(absent, [&](std::size_t index) {
            return placements_[index] && placements_[index]->page == page;
        });
        Members lacking = originals_of(seats_, absent);
        std::erase_if(lacking,
                      [&](std::size_t original) { return stored_.contains({original, page}); });
        if (!lacking.empty()) {
            std::vector<Seat> seats;
            seats.reserve(lacking.size());
            for (const std::size_t original : lacking) seats.push_back(seats_[original]);
            auto added = pages_[page].add(seats, growth);
            if (!added) return false;
            for (std::size_t turn = 0; Placement & placement : *added) {
                placement.page = page;
                stored_.try_emplace({lacking[turn++], page}, placement);
            }
        }
        for (const std::size_t index : absent)
            placements_[index] = stored_.at({seats_[index].original, page});
        return true;
    }

    std::span<const Seat> seats_;
    const PackOptions& options_;
    PageRules rules_;
    std::deque<KeptPage> pages_;
    std::vector<std::optional<Placement>> placements_;
    /// Where an original's pixels are on a page.
    std::map<std::pair<std::size_t, int>, Placement> stored_;
};

}  // namespace

Result<Layout> lay_out_around(const FormerLayout& former, std::span<const Seat> seats,
                              const PackOptions& options, Executor* executor) {
    Keeper keeper(seats, options);
    keeper.keep(former);
    keeper.add_the_rest();
    return keeper.finish(executor);
}

}  // namespace inlay::detail
