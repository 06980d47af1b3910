#pragma once

// What is done to each sprite on its own: guides, scale, trim.

#include <span>
#include <vector>

#include <inlay/atlas.hpp>

#include "atlas/budget.hpp"
#include "atlas/settings.hpp"

namespace inlay::detail {

/// Gives a sprite the nine-slice that its treatment calls for, if any, and returns what is left of
/// its whole image without guides. The error is worded to follow its name.
Result<ImageView> take_nine_slice(Sprite& sprite, ImageView whole, const Treatment& treatment);

/// Brings each sprite to the scale and the size at which it is stored, with its pivot and its
/// nine-slice. An error lists every sprite at fault.
Result<std::vector<Treatment>> prepare(std::span<Sprite> sprites, const Settings& settings,
                                       Executor* executor);

}  // namespace inlay::detail
