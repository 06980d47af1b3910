#include <iostream>

#include <fmt/format.h>

#include <inlay/size_table.hpp>

#include "command.hpp"
#include "platform.hpp"

namespace inlay::cli {
namespace {

struct RectsState {
    /// `-` for standard input.
    std::filesystem::path table;
    /// Empty for no drawing.
    std::filesystem::path svg;
    PackOptions options = {.max_size = {max_page_side, max_page_side}};
    BuildOptions running;
};

std::string summary_text(const Layout& layout) {
    double used = 0;
    double whole = 0;
    for (const Placement& placement : layout.placements)
        used += static_cast<double>(placement.rect.size().area());
    for (const Size page : layout.pages) whole += static_cast<double>(page.area());
    return fmt::format("Packed {} on {}, {:.1f}% occupied\n",
                       pluralize(layout.placements.size(), "rectangle"),
                       pluralize(layout.pages.size(), "page"), 100 * used / whole);
}

Exit pack_table(const RectsState& state, const GivenOptions& given) {
    const PackOptions& options = state.options;
    if (const Result<void> checked = check_given_options(options, given); !checked)
        return fail(checked.error());
    if (is_same_file(state.table, state.svg)) {
        print_lines("error", shown(state.svg) + ": is the table itself; give --svg another file");
        return Exit::failed;
    }
    const Result<SizeTable> table = state.table == "-"
                                        ? load_size_table(std::cin, "<stdin>", options)
                                        : load_size_table(state.table, options);
    if (!table) {
        // Its message has each line as FILE:LINE, which editors can jump to.
        print_lines("error", table.error().message);
        return exit_status_of(table.error());
    }
    for (const std::string& warning : table->warnings) print_lines("warning", warning);

    Workers workers(state.running.threads);
    const Result<Layout> layout = pack(table->sizes, options, &workers);
    if (!layout) return fail(layout.error());
    if (!state.svg.empty()) {
        if (const Result<void> drawn = write_layout_svg(*table, *layout, state.svg); !drawn)
            return fail(drawn.error());
    }
    const Exit status = print_result(to_json(*table, *layout));
    if (status == Exit::done && !state.running.quiet) print_message(summary_text(*layout));
    return status;
}

}  // namespace

Command rects_command() {
    const auto state = std::make_shared<RectsState>();
    const Flag svg = path_flag("svg", "FILE", state->svg, "Also draw the layout");
    return {"rects",
            "Pack a table of sizes, and print the layout as JSON",
            required(path_flag("table", "FILE", state->table,
                               "Widths and heights; - for standard input")),
            concatenate({bind_options(pack_option_table(), state->options),
                         {in_group("Output", svg)},
                         common_flags(state->running)}),
            R"(  inlay rects glyphs.csv --padding 1
      Finds the smallest page for a table of width,height or name,width,height,count.
  inlay rects parts.csv --size 2440x1220 --rotate --svg sheets.svg
      Uses the fewest sheets of one size, and draws them.
  printf '64x32\n10x10\n' | inlay rects - --strip 100
      Finds the least height for a width of 100.)",
            [state](const GivenOptions& given) { return pack_table(*state, given); }};
}

}  // namespace inlay::cli
