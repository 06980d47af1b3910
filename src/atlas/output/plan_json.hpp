#pragma once

// A plan as JSON, for the report and the npm package. web/src/plan.ts gives its types.

#include <span>
#include <string>
#include <vector>

#include "atlas/output/atlas_files.hpp"

namespace inlay::detail {

/// `pages` and `files` start at the plan's first page. A report may be passed on, so it leaves out
/// the sources' paths.
std::string plan_json(const Plan& plan, const SpriteSet& sprites,
                      std::span<const EncodedPage> pages, std::span<const OutputFile> files,
                      bool with_sources);

/// One for each plan, with the sources.
std::vector<std::string> plans_json(std::span<const Plan> plans, const SpriteSet& sprites,
                                    std::span<const EncodedPage> pages, const AtlasFiles& atlas);

}  // namespace inlay::detail
