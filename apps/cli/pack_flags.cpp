#include "pack_flags.hpp"

namespace inlay::cli {
namespace {

FlagGroup input_flags(AtlasOptions& options) {
    const auto add_glob = [&options](std::string_view glob) {
        options.exclude.emplace_back(glob);
        return !glob.empty();
    };
    return {"Input",
            {
                {"exclude", "GLOB", "Leave out matching files and folders; repeatable",
                 "a glob such as '*_old.png'", add_glob},
                switch_flag("prefix-folder", options.prefix_folder,
                            "Start names with the input folder's (off)"),
                {"max-memory", "SIZE", "The most trimmed pixels to hold (4G)",
                 "a size such as 512M or 8G", setter(options.max_memory, parse_bytes)},
            }};
}

FlagGroup sprite_flags(AtlasOptions& options) {
    return {
        "Sprites",
        {
            switch_flag("trim", options.trim, "Cut off transparent margins (on)"),
            int_flag("alpha-threshold", options.alpha_threshold,
                     "Trim alpha up to this, from 0 to 254 (0)"),
            switch_flag("dedupe", options.dedupe, "Store identical sprites once (on)"),
            int_flag("extrude", options.extrude, "Repeat edge pixels this far outward (0)"),
            choice_flag<Alpha>("alpha", options.alpha, {"clear", "keep", "bleed", "premultiply"},
                               "The colour of transparent pixels (clear)"),
        }};
}

FlagGroup layout_flags(AtlasOptions& options) {
    return {"Layout",
            {
                size_flag("max-size", options.max_size, "The largest page (2048)"),
                size_flag("size", options.size, "Make every page exactly this size"),
                switch_flag("pot", options.pot, "Make page sides powers of two (off)"),
                switch_flag("square", options.square, "Make pages square (off)"),
                int_flag("padding", options.padding, "The gap between sprites (2)"),
                int_flag("border", options.border, "The gap to the page's edge (0)"),
                switch_flag("rotate", options.rotate, "Allow quarter turns (off)"),
                choice_flag<Strategy>("strategy", options.strategy,
                                      {"search", "first-fit", "tree", "flow", "flow-up"},
                                      "How to arrange (search)"),
                choice_flag<Effort>("effort", options.effort, {"fast", "normal", "max"},
                                    "How hard to search (normal)"),
            }};
}

FlagGroup running_flags(PackCommand& command) {
    const auto parse_threads = [](std::string_view text) {
        const std::optional<int> threads = parse_int(text);
        return threads >= 0 && threads <= 1024 ? threads : std::nullopt;
    };
    return {"Running",
            {
                {"threads", "N", "How many threads to use (0: one on each core)",
                 "a number from 0 to 1024", setter(command.threads, parse_threads)},
                switch_flag("quiet", command.quiet, "Print only warnings and errors (off)"),
                switch_flag("json", command.json, "Print the summary as JSON on stdout (off)"),
            }};
}

}  // namespace

std::vector<FlagGroup> flags_of(PackCommand& command) {
    AtlasOptions& options = command.options;
    return {input_flags(options),
            sprite_flags(options),
            layout_flags(options),
            {"Output",
             {choice_flag<Format>("format", options.format, {"json"}, "The data file (json)")}},
            running_flags(command)};
}

const std::string_view pack_examples = R"(Examples:
  inlay pack art -o assets/atlas
      Packs everything under art/ into assets/atlas.png and assets/atlas.json.
  inlay pack art -o assets/atlas --rotate --effort max
      Makes the tightest atlas that it can, for a release.
  inlay pack tiles -o assets/tiles --no-trim --extrude 1 --pot
      Packs tiles that show no seams when filtered.
  inlay pack ui icons --prefix-folder --exclude '*_old.png' -o assets/ui
      Packs two folders, with names such as ui/panel.png.)";

}  // namespace inlay::cli
