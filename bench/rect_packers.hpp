#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <inlay/pack.hpp>

namespace inlay::bench {

struct RectJob {
    std::vector<Size> sizes;
    /// With `strip` or `size` set, or with neither for the least area.
    PackOptions options;
};

struct Packed {
    Layout layout;
    double seconds = 0;
};

inline constexpr std::size_t peer_seconds_per_job = 60;

/// Runs on one thread. A peer that runs out of time gives no results.
struct RectPacker {
    std::string name;
    std::function<std::vector<Packed>(std::span<const RectJob>)> pack;
};

RectPacker inlay_packer(std::string name, Strategy strategy, Effort effort = Effort::normal);

// The peers pack upright, and cannot choose a page's shape. For the least area they are given a
// strip as wide as a perfect square would be.
RectPacker stb_packer();
RectPacker maxrects_packer();

}  // namespace inlay::bench
