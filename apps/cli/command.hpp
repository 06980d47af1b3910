#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "console.hpp"
#include "flags.hpp"

namespace inlay::cli {

/// One of `inlay`'s commands. Its flags write to state that `run` owns.
struct Command {
    std::string_view name;
    std::string_view summary;
    /// What comes without a flag's name before it. It has no name if there is none.
    Flag operand;
    Flags flags;
    std::string_view examples;
    std::function<Exit(const GivenOptions& given)> run;
};

// One file each.
Command pack_command();
Command build_command();
Command init_command();
Command verify_command();
Command unpack_command();
Command rects_command();
Command completions_command();
Command studio_command();
/// Only for the help, as `run_texturepacker` takes its arguments.
Command texturepacker_command();

/// Nothing if they ask for help.
std::optional<Exit> run_texturepacker(std::span<const std::string> arguments);

/// In the order of the help.
std::vector<Command> all_commands();

/// In roff.
std::string man_page();

inline constexpr std::string_view program_summary =
    "Inlay packs sprites into texture atlases, and plain rectangles onto pages.";

}  // namespace inlay::cli
