#pragma once

#include <cstddef>
#include <span>

#include "pack/search/plan.hpp"

namespace inlay::detail {

/// No layout puts these lots in fewer rooms of this size.
std::size_t least_pages(std::span<const Lot> lots, Size room, bool may_turn);

}  // namespace inlay::detail
