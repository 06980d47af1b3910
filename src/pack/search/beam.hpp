#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "pack/search/plan.hpp"

namespace inlay::detail {

/// Jobs with more cells than this are left to the annealers.
inline constexpr int most_beam_cells = 128;

struct Beam {
    /// How many layouts are kept.
    std::size_t width = 1;
    /// Fill the room in columns.
    bool transposed = false;
    // A layout is judged by the area that it has placed, less its waste and the segments of its
    // skyline, each of which counts as a typical cell, times these.
    double waste_weight = 0;
    double segment_weight = 0;
};

struct BeamResult {
    std::optional<Sheet> sheet;
    Steps steps = 0;
};

/// Tries to get all the cells into one room, growing many layouts side by side a cell at a time.
/// Unlike a best-fit pass it weighs every choice, which finds the tight fits of small jobs.
BeamResult beam_search(std::span<const Lot> lots, bool may_turn, Size room, Beam beam);

}  // namespace inlay::detail
