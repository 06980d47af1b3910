#include "pack/classic/one_by_one.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "pack/score.hpp"

namespace inlay::detail {
namespace {

/// One way to run a job.
struct Setup {
    Size limit;
    bool may_turn;
};

/// The pages of one run.
class OpenRooms {
public:
    OpenRooms(const Method& method, const PageRules& rules, Setup setup)
        : method_(method), rules_(rules), setup_(setup) {}

    Placement place(Size cell, bool stays_upright) {
        may_turn_ = setup_.may_turn && !stays_upright;
        if (const auto placement = place_on_an_old_page(cell)) return *placement;
        for (int page = first_recent_; page < std::ssize(rooms_); ++page) {
            if (const auto placement = place_on(page, cell)) return *placement;
        }
        open_for(cell);
        // A new room takes the cell that it was opened for.
        return place_on(static_cast<int>(rooms_.size()) - 1, cell).value_or(Placement{});
    }

    [[nodiscard]] const OpenRoom& operator[](int page) const { return *rooms_[page]; }

private:
    /// These many of the latest pages are offered every cell.
    static constexpr int recent_pages = 16;

    /// Offering every cell to every page would be quadratic. An old page that has refused a cell is
    /// asked again only for one a tenth smaller, so it refuses only so many times.
    std::optional<Placement> place_on_an_old_page(Size cell) {
        for (auto old = old_pages_.lower_bound({cell.area(), 0}); old != old_pages_.end();) {
            const int page = old->second;
            if (const auto placement = place_on(page, cell)) return placement;
            old = old_pages_.erase(old);
            old_pages_.emplace(cell.area() * 9 / 10, page);
        }
        return std::nullopt;
    }

    std::optional<Placement> place_on(int page, Size cell) {
        OpenRoom& room = *rooms_[page];
        do {
            std::optional<Spot> spot = room.find(cell);
            const auto other = may_turn_ ? room.find(cell.transposed()) : std::nullopt;
            const bool turned = other && (!spot || other->rank < spot->rank);
            if (turned) spot = other;
            if (spot) {
                const Size size = turned ? cell.transposed() : cell;
                room.take(*spot, size);
                return Placement{
                    page, {spot->zone.x, spot->zone.y, size.width, size.height}, turned};
            }
        } while (room.grow());
        return std::nullopt;
    }

    void open_for(Size cell) {
        rooms_.push_back(method_.open(
            setup_.limit, cell.fits_in(setup_.limit) ? cell : cell.transposed(), rules_));
        if (std::ssize(rooms_) - first_recent_ <= (method_.goes_back ? recent_pages : 1)) return;
        if (method_.goes_back) old_pages_.emplace(std::numeric_limits<Area>::max(), first_recent_);
        ++first_recent_;
    }

    const Method& method_;
    const PageRules& rules_;
    Setup setup_;
    /// Of the cell that is being placed.
    bool may_turn_ = false;
    std::vector<std::unique_ptr<OpenRoom>> rooms_;
    int first_recent_ = 0;
    /// Each with the largest area that it may still be offered.
    std::set<std::pair<Area, int>> old_pages_;
};

struct Attempt {
    Setup setup;
    std::vector<Placement> placements;
    Score score;
    bool is_one_page = false;
};

Attempt attempt(const PackJob& job, const Method& method, Setup setup) {
    OpenRooms rooms(method, job.rules, setup);
    Attempt result = {setup, {}, {}};
    result.placements.reserve(job.cells.size());
    for (std::size_t index = 0; index < job.cells.size(); ++index)
        result.placements.push_back(rooms.place(job.cells[index], job.stays_upright(index)));

    const std::vector<Size> pages = job.rules.pages_around(result.placements);
    for (const Size page : pages) result.score.add(page);
    result.is_one_page = pages.size() == 1;
    return result;
}

/// With no limit, everything would land in one endless row or column. Instead it is given larger
/// and larger squares until one holds it all.
Attempt attempt_within_reason(const PackJob& job, const Method& method, bool may_turn) {
    const Size largest = job.rules.largest_room();
    if (!job.rules.has_no_limit() || method.chooses_its_size)
        return attempt(job, method, {largest, may_turn});

    double area = 0;
    Size bulk;
    for (const Size cell : job.cells) {
        area += static_cast<double>(cell.area());
        bulk = {std::max(bulk.width, cell.width), std::max(bulk.height, cell.height)};
    }
    for (double side = 1.03 * std::sqrt(area);; side = (1.06 * side) + 1) {
        const int length = static_cast<int>(std::min<double>(side, largest.width));
        const Size limit = {std::max(length, bulk.width), std::max(length, bulk.height)};
        if (static_cast<double>(limit.area()) < area && limit != largest) continue;
        Attempt result = attempt(job, method, {limit, may_turn});
        if (result.is_one_page || limit == largest) return result;
    }
}

void replay(const PackJob& job, const Method& method, Setup setup) {
    OpenRooms rooms(method, job.rules, setup);
    for (std::size_t index = 0; index < job.cells.size(); ++index) {
        const Placement placement = rooms.place(job.cells[index], job.stays_upright(index));
        Sketch sketch;
        rooms[placement.page].sketch(sketch);
        job.observer(index, placement, sketch);
    }
}

}  // namespace

std::vector<Placement> pack_one_by_one(const PackJob& job, const Method& method) {
    Attempt best = attempt_within_reason(job, method, !job.can_run_upright());
    if (!best.setup.may_turn && job.can_gain_by_turning()) {
        Attempt turned = attempt_within_reason(job, method, true);
        if (turned.score < best.score) best = std::move(turned);
    }
    if (job.observer) replay(job, method, best.setup);
    return std::move(best.placements);
}

}  // namespace inlay::detail
