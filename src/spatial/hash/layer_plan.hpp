#pragma once

#include <cstddef>
#include <vector>

#include "spatial/hash/grid.hpp"

namespace inlay::detail::spatial {

/// This many items are searched as fast without a grid.
inline constexpr std::size_t most_unsorted_items = 64;

/// Chooses a layer for `items` from a sample of them, and appends its rows to `rows`, without their
/// blocks. A `row_height` of 0 is chosen too, and then the layer takes at least some of the items.
Layer plan_layer(ItemSpan items, float row_height, std::vector<Row>& rows);

}  // namespace inlay::detail::spatial
