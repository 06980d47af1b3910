#pragma once

#include <span>
#include <vector>

#include <inlay/atlas.hpp>

#include "atlas/faults.hpp"
#include "formats/format.hpp"

namespace inlay::detail {

void sort_by_name(std::vector<Sprite>& sprites);

/// Reports each name among sorted sprites that is not UTF-8, not unique, or not for this format.
void check_names(std::span<const Sprite> sprites, const FormatSpec& format, Faults& faults);

}  // namespace inlay::detail
