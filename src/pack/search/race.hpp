#pragma once

#include <cstdint>
#include <optional>

#include <inlay/executor.hpp>

#include "pack/search/goal.hpp"

namespace inlay::detail {

struct RaceResult {
    /// The best plan that meets the goal, if any does.
    std::optional<Plan> plan;
    Steps steps = 0;
};

/// Races an annealer from each opening, dropping the least promising after every round. They meet
/// only between rounds, so the result does not depend on the executor.
RaceResult race(const Goal& goal, Steps budget, std::uint64_t seed, Executor* executor);

}  // namespace inlay::detail
