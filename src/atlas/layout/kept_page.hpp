#pragma once

#include <optional>
#include <vector>

#include <inlay/spatial_hash.hpp>

#include "atlas/layout/seats.hpp"
#include "pack/classic/zones.hpp"
#include "pack/page_rules.hpp"

namespace inlay::detail {

/// A page on which some rectangles stay where they are, and others go around them.
class KeptPage {
public:
    /// `size` is 0x0 for a new page. `smallest` is no larger, either way, than any seat to be
    /// added.
    KeptPage(const PageRules& rules, Size size, Size smallest);

    /// Returns false if that place is taken, or is not within the rules.
    bool keep(Rect rect);

    enum class Growth { refused, allowed };
    /// Places them all, or none. Their pages are left 0.
    std::optional<std::vector<Placement>> add(std::span<const Seat> seats, Growth growth);

    [[nodiscard]] Size size() const { return rules_.page_around(extent_); }

private:
    std::optional<Placement> add_one(const Seat& seat, Growth growth);
    void take(Rect cell);
    void work_out_zones();

    const PageRules& rules_;
    Size smallest_;
    /// The room of the page at its present size.
    Size extent_;
    SpatialHash kept_;
    /// Kept, but not yet cut out of `zones_`, which is put off until something is added.
    std::vector<Rect> pending_;
    /// The largest free rectangles of the largest room, but none too small to be of use.
    std::vector<Rect> zones_;
};

}  // namespace inlay::detail
