#pragma once

#include <span>
#include <string>
#include <vector>

namespace inlay::bench {

/// An update's speed over that of one thread, at each `parallel_depth` from -1 on.
struct DepthSweep {
    int items = 0;
    std::vector<double> with_workers;
    std::vector<double> with_fresh_threads;
};

/// An SVG with a panel for each sweep.
std::string plot_sweeps(std::span<const DepthSweep> sweeps);

}  // namespace inlay::bench
