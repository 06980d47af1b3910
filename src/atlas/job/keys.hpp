#pragma once

// Hashes of all that a result depends on.

#include <cstdint>
#include <span>

#include "atlas/job/job.hpp"
#include "atlas/layout/seats.hpp"

namespace inlay::detail {

/// Of all but the input files themselves.
std::uint64_t key_of(const AtlasJob& job);

std::uint64_t key_of(std::span<const Seat> seats, const PackOptions& options);

std::uint64_t key_of(const Page& page, ImageFormat format);

}  // namespace inlay::detail
