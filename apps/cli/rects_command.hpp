#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include <inlay/pack.hpp>

#include "console.hpp"
#include "flags.hpp"

namespace inlay::cli {

struct RectsCommand {
    /// `-` for standard input.
    std::filesystem::path table;
    /// Empty for no drawing.
    std::filesystem::path svg;
    PackOptions options = {.max_size = {max_page_side, max_page_side}};
    int threads = 0;
    bool quiet = false;
};

/// The flags write to `command`, which must outlive them.
std::vector<FlagGroup> flags_of(RectsCommand& command);

extern const std::string_view rects_examples;

Exit run(const RectsCommand& command);

}  // namespace inlay::cli
