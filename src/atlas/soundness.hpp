#pragma once

#include <span>

#include <inlay/atlas.hpp>

namespace inlay::detail {

/// Whether these are variants of one atlas that their format can describe. An atlas is a plain
/// value, so its owner may have broken it.
bool are_sound(std::span<const Atlas> variants);

}  // namespace inlay::detail
