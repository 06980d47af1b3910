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

/// Runs on one thread.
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
