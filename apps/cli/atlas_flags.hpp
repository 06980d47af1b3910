#pragma once

// The flags that describe an atlas. They write to what they are given, which must outlive them.

#include <vector>

#include "atlas/job/job.hpp"
#include "shared_flags.hpp"

namespace inlay::cli {

using detail::AtlasJob;

Flag inputs_flag(AtlasJob& job);
FlagGroup input_flags(AtlasJob& job);
FlagGroup sprite_flags(AtlasJob& job);

/// Those two groups, and those of the layout and the output.
std::vector<FlagGroup> atlas_flags(AtlasJob& job);

/// `running_flags`, and those that only building has.
FlagGroup building_flags(Running& running);

/// The keys of a project file's rule.
std::vector<Flag> rule_keys(Rule& rule);

/// Whether the job is well put, and its flags agree.
Result<void> check_flags(const AtlasJob& job, const Given& given);

}  // namespace inlay::cli
