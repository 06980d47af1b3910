#pragma once

#include <cstdint>
#include <optional>

#include <inlay/executor.hpp>

#include "pack/search/goal.hpp"

namespace inlay::detail {

/// Whether a goal is one that beams serve better than more annealing would.
bool suits_beams(const Goal& goal, Steps budget);

/// Sweeps wider and wider beams over smaller rooms. Returns the best sheet under the goal's area.
std::optional<Sheet> sweep(const Goal& goal, Steps budget, std::uint64_t seed, Executor* executor);

}  // namespace inlay::detail
