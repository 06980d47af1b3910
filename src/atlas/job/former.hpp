#pragma once

#include <optional>

#include "atlas/build.hpp"
#include "atlas/job/job.hpp"
#include "atlas/layout/keeping.hpp"

namespace inlay::detail {

/// Where the job's output has the draft's sprites now. Empty if there is no such output yet.
Result<std::optional<FormerLayout>> read_former_layout(const AtlasJob& job, const Draft& draft,
                                                       const Settings& settings);

}  // namespace inlay::detail
