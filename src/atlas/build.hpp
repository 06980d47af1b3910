#pragma once

// `build_atlas` in its steps, so that a job can take the layout from elsewhere.

#include <vector>

#include <inlay/atlas.hpp>

#include "atlas/layout/seats.hpp"
#include "atlas/settings.hpp"

namespace inlay::detail {

/// Sprites with their final pixels, in the order of their names, before they have a place.
struct Draft {
    std::vector<Sprite> sprites;
    std::vector<Treatment> treatments;
    std::vector<Seat> seats;
    std::vector<Animation> animations;
};

Result<Draft> draft_atlas(std::vector<Sprite> sprites, const Settings& settings,
                          const RunOptions& run);

/// `layout` has a placement for each of the draft's seats.
Result<Atlas> assemble_atlas(Draft draft, const Layout& layout, const Settings& settings,
                             const RunOptions& run);

}  // namespace inlay::detail
