#include "atlas/layout/kept_page.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "atlas/bounds.hpp"

namespace inlay::detail {
namespace {

Size grown_by(Size extent, Rect cell) {
    return {std::max(extent.width, cell.right()), std::max(extent.height, cell.bottom())};
}

}  // namespace

KeptPage::KeptPage(const PageRules& rules, Size size, Size smallest)
    : rules_(rules), smallest_(rules.cell_of(smallest)) {
    const Size largest = rules.largest_room();
    zones_.push_back({0, 0, largest.width, largest.height});
    if (size.area() > 0) {
        const Size room = rules.room_of(size);
        extent_ = {std::min(room.width, largest.width), std::min(room.height, largest.height)};
    }
}

bool KeptPage::keep(Rect rect) {
    const Rect cell = rules_.cell_at(rect);
    if (!lies_within(cell, rules_.largest_room())) return false;
    // Boxes are closed, so those of cells that only touch must stop short.
    const Box box =
        Box::from_xywh(static_cast<float>(cell.x), static_cast<float>(cell.y),
                       static_cast<float>(cell.width - 1), static_cast<float>(cell.height - 1));
    bool is_taken = false;
    kept_.query_box(box, [&](Id) { is_taken = true; });
    if (is_taken || !kept_.insert(0, box)) return false;
    pending_.push_back(cell);
    extent_ = grown_by(extent_, cell);
    return true;
}

std::optional<std::vector<Placement>> KeptPage::add(std::span<const Seat> seats, Growth growth) {
    work_out_zones();
    // A single seat that finds no place changes nothing.
    std::optional<std::pair<std::vector<Rect>, Size>> before;
    if (seats.size() > 1) before.emplace(zones_, extent_);
    std::vector<Placement> placements;
    for (const Seat& seat : seats) {
        const std::optional<Placement> placement = add_one(seat, growth);
        if (!placement) {
            if (before) std::tie(zones_, extent_) = std::move(*before);
            return std::nullopt;
        }
        placements.push_back(*placement);
    }
    return placements;
}

/// The place that leaves the page smallest, and then the tightest.
std::optional<Placement> KeptPage::add_one(const Seat& seat, Growth growth) {
    const Size upright = rules_.cell_of(seat.size);
    const Size present = size();
    std::optional<Placement> best;
    std::tuple<Area, int, int, int, int, bool> best_rank;
    for (const bool turned : {false, true}) {
        if (turned && (!rules_.may_rotate() || seat.stays_upright)) break;
        const Size shape = turned ? upright.transposed() : upright;
        for (const Rect zone : zones_) {
            if (!shape.fits_in(zone.size())) continue;
            const Rect cell = {zone.x, zone.y, shape.width, shape.height};
            const Size page = rules_.page_around(grown_by(extent_, cell));
            if (growth == Growth::refused && page != present) continue;
            const int slack = std::min(zone.width - shape.width, zone.height - shape.height);
            const std::tuple rank = {
                page.area(), std::max(page.width, page.height), slack, zone.y, zone.x, turned};
            if (best && rank >= best_rank) continue;
            best = {0, cell, turned};
            best_rank = rank;
        }
    }
    if (!best) return std::nullopt;
    take(best->rect);
    extent_ = grown_by(extent_, best->rect);
    best->rect = rules_.rect_in(best->rect);
    return best;
}

void KeptPage::take(Rect cell) {
    std::vector<Rect> crossed;
    std::vector<Rect> touching;
    const Rect around = {cell.x - 1, cell.y - 1, cell.width + 2, cell.height + 2};
    std::erase_if(zones_, [&](Rect zone) {
        if (crosses(zone, around)) (crosses(zone, cell) ? crossed : touching).push_back(zone);
        return crosses(zone, cell);
    });
    for (const Rect zone : zones_left_by(cell, crossed, std::move(touching))) {
        if (smallest_.fits_in(zone.size())) zones_.push_back(zone);
    }
}

/// From the top down, so that there are never many zones.
void KeptPage::work_out_zones() {
    std::ranges::sort(pending_, {}, [](Rect cell) { return std::pair(cell.y, cell.x); });
    for (const Rect cell : pending_) take(cell);
    pending_.clear();
}

}  // namespace inlay::detail
