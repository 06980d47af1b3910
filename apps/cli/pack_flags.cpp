#include "pack_flags.hpp"

#include "shared_flags.hpp"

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

}  // namespace

std::vector<FlagGroup> flags_of(PackCommand& command) {
    AtlasOptions& options = command.options;
    FlagGroup running = running_flags(command);
    running.flags.push_back(
        switch_flag("json", command.json, "Print the summary as JSON on stdout (off)"));
    return {input_flags(options),
            sprite_flags(options),
            layout_flags(options),
            {"Output",
             {choice_flag<Format>("format", options.format, {"json"}, "The data file (json)")}},
            running};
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
