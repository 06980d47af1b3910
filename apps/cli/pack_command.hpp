#pragma once

#include <filesystem>
#include <vector>

#include <inlay/atlas.hpp>

#include "console.hpp"

namespace inlay::cli {

struct PackCommand {
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;
    AtlasOptions options;
    /// 0 for one on each core.
    int threads = 0;
    bool quiet = false;
    bool json = false;
};

Exit run(const PackCommand& command);

}  // namespace inlay::cli
