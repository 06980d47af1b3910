#pragma once

#include <string>

#include "support/process.hpp"

namespace inlay::bench {

struct WeighedOutcome : test::Outcome {
    double peak_megabytes = 0;
};

/// A child's peak starts from its parent's size, so GNU time stands in between.
inline WeighedOutcome run_and_weigh(test::Launch launch) {
    const test::TempFolder folder;
    const std::string peak = (folder / "peak").string();
    launch.arguments.insert(launch.arguments.begin(),
                            {"time", "--format=%M", "--quiet", "--output", peak});
    return {test::run(launch), std::stod(test::read_text(peak)) / 1024};
}

}  // namespace inlay::bench
