#pragma once

// The published packing instances in the data set's rects/ folder.

#include <string>
#include <vector>

#include <inlay/pack.hpp>

#include "support/files.hpp"

namespace inlay::test {

struct Instance {
    std::string set;
    std::vector<Size> sizes;
    /// With `strip` or `size`.
    PackOptions options;
    /// The optimal height, or the least known number of pages.
    int best = 0;
};

std::vector<Size> read_sizes(const fs::path& file);
std::vector<Instance> strip_instances(const fs::path& folder, bool rotate);
std::vector<Instance> bin_instances(const fs::path& folder, bool rotate);

}  // namespace inlay::test
