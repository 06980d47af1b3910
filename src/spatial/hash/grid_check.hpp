#pragma once

#include "spatial/hash/grid.hpp"

namespace inlay::detail::spatial {

/// How the grid fails to be an index of `items`, or null.
const char* find_grid_fault(const Grid& grid, ItemSpan items);

}  // namespace inlay::detail::spatial
