#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace inlay::bench {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

/// A time counts only if its result is right.
inline void require(bool condition, const std::string& otherwise) {
    if (!condition) throw std::runtime_error(otherwise);
}

template <class Work>
double best_seconds(int runs, const Work& work) {
    double best = std::numeric_limits<double>::max();
    for (int run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        static_cast<void>(work());
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        best = std::min(best, time.count());
    }
    return best;
}

/// The folders named, or else the sets of sprites in `INLAY_DATA`.
inline std::vector<fs::path> sprite_sets(const Arguments& named) {
    std::vector<fs::path> sets(named.begin(), named.end());
    if (const auto folder = test::data_folder("sprites"); sets.empty() && folder) {
        sets.assign(fs::directory_iterator(*folder), {});
        std::ranges::sort(sets);
    }
    if (sets.empty()) std::puts("Skipped: name folders of PNG files, or set INLAY_DATA.");
    return sets;
}

inline int run_main(void (*benchmark)(const Arguments&), int argc, char** argv) noexcept {
    try {
        benchmark(Arguments(argv + 1, argv + argc));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "failed: %s\n", error.what());
        return 1;
    }
}

}  // namespace inlay::bench
