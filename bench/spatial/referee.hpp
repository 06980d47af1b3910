#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "harness.hpp"
#include "spatial/contenders.hpp"

namespace inlay::bench {

/// Times the frames of one scene, and requires the same pairs of a frame whoever plays it.
class Referee {
public:
    double seconds_of(const std::string& name, const FrameRun& run, int frame) {
        const double seconds = best_seconds(1, [&] { run(frame, pairs_); });
        const std::uint64_t sum = scenes::checksum(pairs_);
        require(checksums_.try_emplace(frame % 64, sum).first->second == sum,
                name + " finds other pairs");
        return seconds;
    }

private:
    std::vector<Pair> pairs_;
    std::map<int, std::uint64_t> checksums_;
};

}  // namespace inlay::bench
