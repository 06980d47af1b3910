#pragma once

#include <string>

#include <inlay/pack.hpp>

#include "flags.hpp"

namespace inlay::cli {

/// For `PackOptions` or `AtlasOptions`, whose present values the help gives as defaults.
template <class Options>
FlagGroup layout_flags(Options& options) {
    const std::string largest = options.max_size.width == max_page_side
                                    ? "no limit"
                                    : std::to_string(options.max_size.width);
    return {"Layout",
            {
                size_flag("max-size", options.max_size, "The largest page (" + largest + ")"),
                size_flag("size", options.size, "Make every page exactly this size"),
                switch_flag("pot", options.pot, "Make page sides powers of two (off)"),
                switch_flag("square", options.square, "Make pages square (off)"),
                int_flag("padding", options.padding,
                         "The gap between neighbours (" + std::to_string(options.padding) + ")"),
                int_flag("border", options.border, "The gap to the page's edge (0)"),
                switch_flag("rotate", options.rotate, "Allow quarter turns (off)"),
                choice_flag<Strategy>("strategy", options.strategy,
                                      {"search", "first-fit", "tree", "flow", "flow-up"},
                                      "How to arrange (search)"),
                choice_flag<Sort>("sort", options.sort,
                                  {"input", "area", "height", "width", "perimeter", "long-side"},
                                  "What to place first (the strategy's own order)"),
                choice_flag<Effort>("effort", options.effort, {"fast", "normal", "max"},
                                    "How hard to search (normal)"),
            }};
}

template <class Command>
FlagGroup running_flags(Command& command) {
    const auto parse_threads = [](std::string_view text) {
        const std::optional<int> threads = parse_int(text);
        return threads >= 0 && threads <= 1024 ? threads : std::nullopt;
    };
    return {"Running",
            {
                {"threads", "N", "How many threads to use (0: one on each core)",
                 "a number from 0 to 1024", setter(command.threads, parse_threads)},
                switch_flag("quiet", command.quiet, "Leave out the summary (off)"),
            }};
}

}  // namespace inlay::cli
