#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "atlas/layout/seats.hpp"

namespace inlay::detail {

/// The seats for each page, such that they fit on it and every bundle that can be is whole.
std::vector<std::vector<std::size_t>> share_out_bundles(std::span<const Seat> seats,
                                                        const PackOptions& options);

}  // namespace inlay::detail
