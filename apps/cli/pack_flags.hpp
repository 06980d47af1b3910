#pragma once

#include <string_view>
#include <vector>

#include "flags.hpp"
#include "pack_command.hpp"

namespace inlay::cli {

/// The flags write to `command`, which must outlive them.
std::vector<FlagGroup> flags_of(PackCommand& command);

extern const std::string_view pack_examples;

}  // namespace inlay::cli
