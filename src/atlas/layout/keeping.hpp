#pragma once

#include <optional>
#include <span>
#include <vector>

#include "atlas/layout/seats.hpp"

namespace inlay::detail {

/// Where the seats were before.
struct FormerLayout {
    std::vector<Size> pages;
    /// For each seat. Empty if it is new, or its size has changed.
    std::vector<std::optional<Placement>> placements;
};

/// As `lay_out`, but each seat stays where it was if the options still allow that. The others go
/// into gaps, then onto a page that grows, then onto new pages. A bundle moves as a whole if that
/// is the only way to keep it together.
Result<Layout> lay_out_around(const FormerLayout& former, std::span<const Seat> seats,
                              const PackOptions& options, Executor* executor);

}  // namespace inlay::detail
