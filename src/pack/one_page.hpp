#pragma once

#include <span>

#include <inlay/pack.hpp>

namespace inlay::detail {

/// Whether `pack` would succeed with at most one page. It is spared the work of shrinking that.
bool packs_on_one_page(std::span<const Size> sizes, const PackOptions& options);

}  // namespace inlay::detail
