#include "atlas_flags.hpp"

#include <algorithm>

#include "atlas/file_kinds.hpp"
#include "atlas/option_checks.hpp"
#include "formats/format.hpp"

namespace inlay::cli {
namespace {

/// People type the name of the file that they expect.
std::optional<std::filesystem::path> parse_output(std::string_view text) {
    const std::string extension = detail::extension_of(text);
    const auto writes_it = [&](const detail::FormatSpec* format) {
        return format->extension == extension;
    };
    if (extension == ".png" || extension == ".webp" ||
        std::ranges::any_of(detail::all_formats(), writes_it))
        text.remove_suffix(extension.size());
    return parse_path(text);
}

Flag format_flag(Format& format) {
    std::vector<std::string_view> names;
    for (const detail::FormatSpec* spec : detail::all_formats()) names.push_back(spec->name);
    return choice_flag<Format>("format", format, names, "The engine that is to load it (json)");
}

FlagGroup atlas_layout_flags(AtlasJob& job) {
    FlagGroup group = layout_flags(job.options);
    group.flags.insert(
        group.flags.end(),
        {int_flag("mip-levels", job.options.mip_levels,
                  "Keep sprites apart down to this mip level (0)"),
         int_flag("align", job.options.align, "Keep sprites out of each other's NxN blocks (1)"),
         switch_flag("keep-layout", job.keep_layout,
                     "Leave sprites where the last build put them (off)")});
    return group;
}

FlagGroup output_flags(AtlasJob& job) {
    AtlasOptions& options = job.options;
    return {
        "Output",
        {
            required({"output", Value::path, "DIR/NAME", "Write DIR/NAME.png and its data file",
                      "a path", setter(job.output, parse_output)},
                     'o'),
            format_flag(options.format),
            choice_flag<ImageFormat>("image-format", options.image_format, {"png", "webp"},
                                     "The type of the pages; both are lossless (png)"),
            choice_flag<Filter>("filter", options.filter, {"nearest", "linear", "mipmap"},
                                "How to sample, where the format can say (linear)"),
            path_flag("report", "FILE.html", job.report, "Also write a web page about the atlas"),
        }};
}

}  // namespace

Flag inputs_flag(AtlasJob& job) {
    return required(
        paths_flag("inputs", "INPUT", job.inputs, "Folders, searched in depth, and image files"));
}

FlagGroup input_flags(AtlasJob& job) {
    AtlasOptions& options = job.options;
    return {"Input",
            {
                globs_flag("include", options.include,
                           "Take only matching files and folders; repeatable"),
                globs_flag("exclude", options.exclude,
                           "Leave out matching files and folders; repeatable"),
                switch_flag("prefix-folder", options.prefix_folder,
                            "Start names with the input folder's (off)"),
                {"max-memory", Value::numbers, "SIZE", "The most trimmed pixels to hold (4G)",
                 "a size such as 512M or 8G", setter(options.max_memory, parse_bytes)},
            }};
}

FlagGroup sprite_flags(AtlasJob& job) {
    AtlasOptions& options = job.options;
    return {
        "Sprites",
        {
            switch_flag("trim", options.trim, "Cut off transparent margins (on for most formats)"),
            int_flag("alpha-threshold", options.alpha_threshold,
                     "Trim alpha up to this, from 0 to 254 (0)"),
            switch_flag("dedupe", options.dedupe, "Store identical sprites once (on)"),
            int_flag("extrude", options.extrude, "Repeat edge pixels this far outward (0)"),
            choice_flag<Alpha>("alpha", options.alpha, {"clear", "keep", "bleed", "premultiply"},
                               "The colour of transparent pixels (clear for most formats)"),
            pivot_flag(options.pivot, "The origin, in fractions from the top-left (none)"),
            switch_flag("nine-slice", options.nine_slice, "Read the guides of .9.png files (on)"),
            switch_flag("animations", options.animations, "Make animations of numbered names (on)"),
            number_flag("fps", options.fps, "Their frames per second (10)"),
            {"scale", Value::numbers, "N,...", "Write a variant at each of these scales (1)",
             "a list of scales such as 2,1,0.5", setter(job.scales, parse_scales)},
            number_flag("source-scale", options.source_scale,
                        "The scale that the art is drawn at (1)"),
            choice_flag<Resample>("resample", options.resample, {"smooth", "nearest"},
                                  "How to scale; nearest is for pixel art (smooth)"),
        }};
}

std::vector<FlagGroup> atlas_flags(AtlasJob& job) {
    return {output_flags(job), input_flags(job), sprite_flags(job), atlas_layout_flags(job)};
}

FlagGroup building_flags(Running& running) {
    FlagGroup group = running_flags(running);
    group.flags.insert(
        group.flags.end(),
        {switch_flag("json", running.json, "Print the summary as JSON on stdout (off)"),
         switch_flag("cache", running.cache, "Skip the work that the last build did (on)"),
         switch_flag("watch", running.watch, "Build again whenever an input changes (off)"),
         path_flag("depfile", "FILE", running.depfile, "List the inputs for Make or Ninja"),
         path_flag("stamp", "FILE", running.stamp,
                   "Touch this when done; it is the depfile's target")});
    return group;
}

std::vector<Flag> rule_keys(Rule& rule) {
    const auto set_nine_slice = [&rule](std::string_view text) {
        if (const std::optional<bool> reads_guides = parse_bool(text)) {
            rule.nine_slice = reads_guides;
            return true;
        }
        rule.border = parse_insets(text);
        return rule.border.has_value();
    };
    return {
        switch_flag("trim", rule.trim, ""),
        switch_flag("rotate", rule.rotate, ""),
        int_flag("extrude", rule.extrude, ""),
        switch_flag("wrap", rule.wrap, ""),
        pivot_flag(rule.pivot, ""),
        {"nine-slice", Value::numbers, "", "", "true, false or [left, top, right, bottom]",
         set_nine_slice},
        number_flag("fps", rule.fps, ""),
        switch_flag("one-page", rule.one_page, ""),
    };
}

Result<void> check_flags(const AtlasJob& job, const Given& given) {
    const AtlasOptions& options = job.options;
    if (Result<void> checked = check_sizes_together(options, given); !checked) return checked;
    if (!detail::trims_some(options) && options.alpha_threshold > 0) {
        return Error{
            ErrorCode::invalid_options,
            "--alpha-threshold affects only trimming, which --no-trim or the format turns off; "
            "drop it, or add --trim"};
    }
    return detail::check_job(job);
}

}  // namespace inlay::cli
