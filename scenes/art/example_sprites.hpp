#pragma once

#include <vector>

#include <inlay/atlas.hpp>

namespace inlay::art {

/// The sprites of a small space game, drawn by code. Craft and shots point up, and each sprite is
/// centred on its canvas. Frames are numbered from 1, as in `explosion_1.png`.
std::vector<Sprite> example_sprites();

}  // namespace inlay::art
