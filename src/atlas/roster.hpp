#pragma once

#include <span>
#include <vector>

#include <inlay/atlas.hpp>

#include "atlas/faults.hpp"
#include "atlas/settings.hpp"

namespace inlay::detail {

void sort_by_name(std::vector<Sprite>& sprites);

/// The animations among sorted sprites, with their frame rates.
std::vector<Animation> animations_among(const std::vector<Sprite>& sprites,
                                        const Settings& settings);

/// Reports each name that is not UTF-8, that the format cannot hold, or that it would merge with
/// another.
void check_names(const std::vector<Sprite>& sprites, std::span<const Animation> animations,
                 const Settings& settings, Faults& faults);

/// Warns of what is asked for and will come to nothing, and of names that may be misread.
void warn_of_doubts(std::span<const Sprite> sprites, const Settings& settings,
                    const RunOptions& run);

}  // namespace inlay::detail
