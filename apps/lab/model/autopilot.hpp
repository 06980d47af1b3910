#pragma once

#include "model/asteroids.hpp"

namespace inlay::lab {

/// Shoots at the most pressing rock, flies toward it if it is far, and bombs a crowd.
/// It looks without the hash, so it adds nothing to the tests that the game counts.
Helm autopilot(const Ship& ship, std::span<const Rock> rocks);

}  // namespace inlay::lab
