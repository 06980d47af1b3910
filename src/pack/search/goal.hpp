#pragma once

#include <span>
#include <vector>

#include "core/random.hpp"
#include "pack/search/plan.hpp"

namespace inlay::detail {

using Rooms = std::vector<Size>;

/// What one search is after: to get some lots into given rooms, or onto pages of less area.
/// The largest rooms of all its sheets must add up to no more than `most_area`.
class Goal {
public:
    static constexpr Area most_area = Area{1} << 62U;

    /// To get the cells of `sheets` into exactly these rooms.
    Goal(std::span<const Sheet> sheets, Terms terms, Rooms rooms);

    /// To get them onto as many pages of less area. Coming within `tolerance` of the lower bound,
    /// as a fraction of it, counts as reaching it.
    Goal(std::span<const Sheet> sheets, Terms terms, double tolerance);

    [[nodiscard]] const PageRules& rules() const { return rules_; }
    [[nodiscard]] std::size_t pages() const { return pages_; }
    [[nodiscard]] std::span<const Lot> lots() const { return lots_; }
    [[nodiscard]] bool may_turn() const { return may_turn_; }
    [[nodiscard]] bool keeps_order() const { return keeps_order_; }
    [[nodiscard]] int cells() const { return cells_; }
    [[nodiscard]] Area cell_area() const { return cell_area_; }
    [[nodiscard]] bool has_given_rooms() const { return !given_rooms_.empty(); }

    /// The area of the pages that it started from.
    [[nodiscard]] Area first_area() const { return first_area_; }
    [[nodiscard]] Area page_area(std::span<const Sheet> sheets) const;

    /// A handful of cells has only so many layouts.
    [[nodiscard]] Steps useful_steps() const;

    /// How much of `area` a perfect layout would save; 0 if that is not worth a search.
    [[nodiscard]] Area excess(Area area) const;

    // These choose rooms with space for the cells, whose pages add up to no more than `area`.
    // They return false, leaving `rooms` unspecified, if the attempt finds none.

    /// From scratch.
    bool draw(Rooms& rooms, Area area, Random& random) const;
    /// By changing one room's width a little.
    bool nudge(Rooms& rooms, Area area, Random& random) const;
    /// By changing one side of one room.
    bool refit(Rooms& rooms, Area area, Random& random) const;

private:
    Goal(std::span<const Sheet> sheets, Terms terms);

    [[nodiscard]] Area least_area() const;
    [[nodiscard]] int draw_width(Area area, Random& random) const;
    [[nodiscard]] int draw_side(Random& random) const;
    /// Gives one room this width and whatever area the others leave.
    bool settle(Rooms& rooms, std::size_t index, int width, Area area) const;

    const PageRules& rules_;
    std::vector<Lot> lots_;
    bool may_turn_;
    bool keeps_order_;
    int cells_;
    Area cell_area_;
    std::size_t pages_;
    /// The least room that holds each cell in turn; lying flat, if cells may turn.
    Size bulk_;
    Area first_area_;
    Rooms given_rooms_;
    Area least_area_ = 0;
    Area tolerated_excess_ = 0;
};

}  // namespace inlay::detail
