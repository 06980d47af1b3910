#pragma once

#include <vector>

#include <inlay/atlas.hpp>

#include "atlas/find.hpp"
#include "atlas/settings.hpp"

namespace inlay::detail {

/// Decodes and trims what was found. An error lists the faults of finding it too.
Result<std::vector<Sprite>> load_found(const Found& found, const Settings& settings,
                                       const RunOptions& run);

}  // namespace inlay::detail
