#include "pack/search/goal.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace inlay::detail {
namespace {

Size lying_flat(Size size) {
    return size.width >= size.height ? size : size.transposed();
}

}  // namespace

Goal::Goal(std::span<const Sheet> sheets, Terms terms)
    : rules_(terms.rules),
      lots_(in_parts(lots_of(sheets))),
      may_turn_(terms.may_turn),
      keeps_order_(terms.keeps_order),
      cells_(cell_count(lots_)),
      cell_area_(detail::cell_area(lots_)),
      pages_(sheets.size()),
      first_area_(page_area(sheets)) {
    for (const Lot& lot : lots_) {
        const Size cell = may_turn_ ? lying_flat(lot.cell) : lot.cell;
        bulk_ = {std::max(bulk_.width, cell.width), std::max(bulk_.height, cell.height)};
    }
}

Goal::Goal(std::span<const Sheet> sheets, Terms terms, Rooms rooms) : Goal(sheets, terms) {
    given_rooms_ = std::move(rooms);
}

Goal::Goal(std::span<const Sheet> sheets, Terms terms, double tolerance) : Goal(sheets, terms) {
    least_area_ = least_area();
    tolerated_excess_ = static_cast<Area>(tolerance * static_cast<double>(least_area_));
}

/// The area of pages whose rooms are completely full. It depends on their shape: a long outline
/// saves the most padding, and a square one costs the least border.
Area Goal::least_area() const {
    const auto pages = static_cast<double>(pages_);
    const double share = static_cast<double>(cell_area_) / pages;
    const double surplus = rules_.surplus();
    const Size room = rules_.largest_room();

    double side = std::sqrt(share);
    if (rules_.has_fixed_width()) {
        side = room.width;
    } else if (surplus > 0) {
        const double thinnest = pages_ == 1 ? std::min(bulk_.width, bulk_.height) : surplus + 1;
        side = std::min<double>(std::max(room.width, room.height), share / thinnest);
    }
    const double saved = pages * surplus * (side + (share / side) - surplus);
    return cell_area_ - static_cast<Area>(saved);
}

Area Goal::page_area(std::span<const Sheet> sheets) const {
    Area area = 0;
    for (const Sheet& sheet : sheets) area += rules_.page_around(sheet.extent).area();
    return area;
}

Steps Goal::useful_steps() const {
    const Steps cells = std::min(cells_, 1000);
    return 400 + (24 * cells * cells * cells * cells);
}

Area Goal::excess(Area area) const {
    return area - least_area_ > tolerated_excess_ ? area - least_area_ : 0;
}

bool Goal::draw(Rooms& rooms, Area area, Random& random) const {
    if (has_given_rooms()) {
        rooms = given_rooms_;
        return true;
    }

    // Each page but the last takes anything from an even share to as much as it can hold.
    const Area largest = rules_.page_around(rules_.largest_room()).area();
    rooms.resize(pages_);
    Area left = area;
    for (std::size_t index = 0; index + 1 < pages_; ++index) {
        const Area even = left / static_cast<Area>(pages_ - index);
        const auto extra = static_cast<double>(std::min(largest, left) - even) * random.fraction();
        const Area share = even + static_cast<Area>(extra) + 1;
        const auto room = rules_.room_within(share, draw_width(share, random));
        if (!room) return false;
        rooms[index] = *room;
        left -= rules_.page_around(*room).area();
    }
    return left > 0 && settle(rooms, pages_ - 1, draw_width(left, random), area);
}

bool Goal::nudge(Rooms& rooms, Area area, Random& random) const {
    if (has_given_rooms() || (rules_.has_fixed_width() && pages_ == 1)) return false;

    const auto index = static_cast<std::size_t>(random.below(static_cast<int>(pages_)));
    const int reach = 1 + (draw_side(random) >> random.below(7));
    const int change = random.between(-reach, reach);
    if (pages_ == 1) return settle(rooms, index, rooms[index].width + change, area);

    int& side = random.one_in(2) ? rooms[index].width : rooms[index].height;
    side += change;
    if (!Size{1, 1}.fits_in(rooms[index]) || !rooms[index].fits_in(rules_.largest_room())) {
        return false;
    }
    rooms[index] = rules_.room_of(rules_.page_around(rooms[index]));
    return refit(rooms, area, random);
}

bool Goal::refit(Rooms& rooms, Area area, Random& random) const {
    if (has_given_rooms()) return true;
    const auto index = static_cast<std::size_t>(random.below(static_cast<int>(pages_)));
    return settle(rooms, index, rooms[index].width, area);
}

int Goal::draw_side(Random& random) const {
    const Size cell = lots_[random.below(static_cast<int>(lots_.size()))].cell;
    return may_turn_ && random.one_in(2) ? cell.height : cell.width;
}

int Goal::draw_width(Area area, Random& random) const {
    const Size largest = rules_.largest_room();
    const int surplus = rules_.surplus();
    const Size least = pages_ == 1 ? bulk_ : rules_.cell_of({1, 1});
    const auto width_at = [&](int height) {
        return (area / std::max(height - surplus, 1)) + surplus;
    };
    const auto widest =
        static_cast<int>(std::clamp<Area>(width_at(least.height), 1, largest.width));
    const auto narrowest = static_cast<int>(std::min<Area>(
        std::max<Area>(width_at(largest.height), may_turn_ ? least.height : least.width), widest));
    if (narrowest == widest || random.one_in(8)) return random.one_in(2) ? narrowest : widest;

    // Near enough uniform in the logarithm, without a logarithm, whose rounding is not portable.
    double low = narrowest;
    double high = widest;
    for (int halving = 0; halving < 3; ++halving) {
        const double middle = std::sqrt(low * high);
        (random.one_in(2) ? low : high) = middle;
    }
    const int width = random.between(static_cast<int>(low), static_cast<int>(high));

    // A page only a few cells wide is best made exactly as wide as a row of them.
    constexpr int few_cells = 24;
    int row = 0;
    for (int cells = 0; cells < few_cells && row <= widest; ++cells) {
        const int side = draw_side(random);
        if (row + (side / 2) >= width && row >= narrowest) return row;
        row += side;
    }
    return width;
}

bool Goal::settle(Rooms& rooms, std::size_t index, int width, Area area) const {
    Area capacity = 0;
    for (std::size_t other = 0; other < rooms.size(); ++other) {
        if (other == index) continue;
        area -= rules_.page_around(rooms[other]).area();
        capacity += rooms[other].area();
    }
    const auto room = rules_.room_within(area, width);
    if (!room || capacity + room->area() < cell_area_) return false;
    rooms[index] = *room;
    return pages_ > 1 || bulk_.fits_in(may_turn_ ? lying_flat(*room) : *room);
}

}  // namespace inlay::detail
