#pragma once

#include <inlay/atlas_options.hpp>

namespace inlay::detail {

/// Whether the options are in range, and ask for nothing that the format's engine cannot draw.
/// Those that `PackOptions` has too are left to `PageRules`.
Result<void> check_atlas_options(const AtlasOptions& options);

/// For the sprites that no rule speaks of.
bool trims(const AtlasOptions& options);

/// Whether the options turn something on for every sprite, or a rule does for some.
bool trims_some(const AtlasOptions& options);
bool may_rotate_some(const AtlasOptions& options);
bool gives_pivots(const AtlasOptions& options);

}  // namespace inlay::detail
