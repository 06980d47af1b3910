#pragma once

#include <cstdint>

#include <inlay/executor.hpp>

#include "pack/search/plan.hpp"

namespace inlay::detail {

/// One spell of work on a plan.
struct Spell {
    Terms terms;
    Steps budget;
    /// A page of free shape within this fraction of the least conceivable area is left alone.
    double tolerance;
    std::uint64_t seed;
    Executor* executor;
};

/// Looks for fewer pages, then smaller ones, then squarer ones. The score never gets worse.
void improve(Plan& plan, const Spell& spell);

}  // namespace inlay::detail
