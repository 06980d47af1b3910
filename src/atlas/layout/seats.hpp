#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <inlay/pack.hpp>

namespace inlay::detail {

/// What the layout has to know of a sprite.
struct Seat {
    Size size;
    bool stays_upright = false;
    /// The first seat with the same pixels, whose place this one may share.
    std::size_t original = 0;
    /// The first seat of those that should be on one page with this one.
    std::size_t bundle = 0;
    /// It stays upright only for the sake of a duplicate.
    bool could_turn_alone = false;
};

/// The seats of each bundle, in the order of their first seats.
std::vector<std::vector<std::size_t>> bundles_of(std::span<const Seat> seats);

/// The originals of some seats, sorted and each once.
std::vector<std::size_t> originals_of(std::span<const Seat> seats,
                                      std::span<const std::size_t> members);

/// Whether a quick search, or the strategy if that is another, gets these seats onto one page.
bool fit_on_one_page(std::span<const Seat> seats, std::span<const std::size_t> chosen,
                     const PackOptions& options);

bool keeps_bundles_whole(std::span<const Seat> seats, const Layout& layout);

/// Whether it gives each seat a place of its size, on a page that the options allow.
bool is_a_layout_of(std::span<const Seat> seats, const PackOptions& options, const Layout& layout);

/// Gives every seat a placement, which duplicates share. A bundle stays on one page unless it fits
/// on none; pixels that two bundles share may then be stored twice.
Result<Layout> lay_out(std::span<const Seat> seats, const PackOptions& options, Executor* executor);

}  // namespace inlay::detail
