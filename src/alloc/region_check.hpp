#pragma once

#include <inlay/pages.hpp>

#include "alloc/regions.hpp"

namespace inlay::detail::alloc {

/// Which of its rules the tree breaks, or null.
const char* find_region_fault(const Regions& regions, const PageOptions& options);

}  // namespace inlay::detail::alloc
