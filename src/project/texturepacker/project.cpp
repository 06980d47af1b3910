// A TexturePacker project or command line, as jobs or as an inlay.toml.

#include "project/texturepacker/project.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "atlas/import/find_sources.hpp"
#include "atlas/model/context.hpp"
#include "atlas/store/files.hpp"
#include "project/starter_project.hpp"
#include "project/texturepacker/translator.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"

namespace inlay {
namespace detail::texturepacker {
namespace {

Result<Settings> read_settings(const fs::path& file, FileSystem& files) {
    const Result<std::string> contents = read_text_file(files, file);
    if (!contents) return contents.error();
    Result<Settings> settings = parse_tps(*contents, file);
    return settings ? std::move(settings) : in_file(utf8_of(file), settings.error());
}

/// Inputs and lists are added to the project's, and all else replaces what that says.
void apply_flags(Settings& project, const Settings& flags) {
    for (const auto& [name, value] : flags.values) project.values[name] = value;
    if (!flags.variants.empty()) project.variants = flags.variants;
    const auto append = [](auto& list, const auto& more) {
        list.insert(list.end(), more.begin(), more.end());
    };
    append(project.ignored_files, flags.ignored_files);
    append(project.replacements, flags.replacements);
    if (project.sheets.empty()) {
        project.sheets = flags.sheets;
    } else if (!flags.sheets.empty()) {
        append(project.sheets.front().inputs, flags.sheets.front().inputs);
    }
}

/// All but the rules for single sprites.
void translate_atlases(Translator& translator) {
    translate_format(translator);
    const std::string_view page_extension = translate_pages(translator);
    translate_layout(translator);
    translate_sprites(translator);
    translate_inputs(translator);
    // The names of files mean little for a format or a page type that is refused.
    if (translator.errors.empty()) translate_outputs(translator, page_extension);
}

Result<std::vector<AtlasJob>> checked_jobs(const Translator& translator) {
    if (!translator.errors.empty()) return translator.errors.error();
    Result<std::vector<AtlasJob>> jobs = jobs_from(translator.keys);
    return jobs ? std::move(jobs) : in_file(utf8_of(translator.settings.file), jobs.error());
}

/// A project's art often lies outside the repository that the project is in.
Result<void> check_art_is_there(const Settings& settings, FileSystem& files) {
    constexpr std::size_t max_listed = 100;
    std::vector<std::string> missing;
    for (const Sheet& sheet : settings.sheets) {
        for (const fs::path& input : sheet.inputs) {
            if (files.status(input).is_absent()) missing.push_back(printable(utf8_of(input)));
        }
    }
    if (missing.empty()) return {};
    const std::size_t listed = std::min(missing.size(), max_listed);
    const std::string more =
        listed < missing.size() ? fmt::format(" and {} more", missing.size() - listed) : "";
    return in_file(utf8_of(settings.file),
                   make_error(Code::io,
                              fmt::format("some of the art is missing: {}{}",
                                          joined(std::span(missing).first(listed), ", "), more),
                              "put it there, or correct the paths"));
}

Result<void> add_jobs(Project& project, const Settings& settings, FileSystem& files) {
    Translator translator(settings, files);
    translate_atlases(translator);
    translate_sprite_entries(translator, nullptr);
    Result<std::vector<AtlasJob>> jobs = checked_jobs(translator);
    if (!jobs) return jobs.error();
    if (Result<void> checked = check_art_is_there(settings, files); !checked) return checked;

    for (AtlasJob& job : *jobs) {
        job.force = job.owns_only_named_files = true;
        project.jobs.push_back(std::move(job));
    }
    std::ranges::move(translator.warnings, std::back_inserter(project.warnings));
    return {};
}

/// The names of all the files that any variant may take.
std::vector<std::string> source_names_of(AtlasJob job, Context context) {
    job.options.include.clear();
    std::vector<std::string> names;
    for (Source& source : find_sources(job, context).sources)
        names.push_back(std::move(source.name));
    return names;
}

Result<std::string> converted_text(const fs::path& tps, const fs::path& folder, Context& context) {
    const Result<Settings> settings = read_settings(tps, context.files());
    if (!settings) return settings.error();
    Translator translator(*settings, context.files());
    translate_atlases(translator);
    Result<std::vector<AtlasJob>> jobs = checked_jobs(translator);
    if (!jobs) return jobs.error();
    const std::vector<std::string> sources =
        source_names_of(jobs->front(), context.without_callbacks());
    translate_sprite_entries(translator, &sources);
    if (jobs = checked_jobs(translator); !jobs) return jobs.error();

    for (Diagnostic& warning : translator.warnings) context.warn(std::move(warning));
    if (const Result<void> art = check_art_is_there(*settings, context.files()); !art)
        context.warn_of(art.error());
    return fmt::format("# Made from {}. `inlay build` makes the atlases described here.\n{}",
                       printable(utf8_of(tps.filename())),
                       toml_from(translator.keys, folder, context.files()));
}

}  // namespace

bool is_project_file(const fs::path& file) {
    return extension_of(utf8_of(file)) == ".tps";
}

Result<Project> read_tps_project(const fs::path& file, const Environment& environment) {
    FileSystem& files = Context(environment).files();
    const Result<Settings> settings = read_settings(file, files);
    if (!settings) return settings.error();
    Project project = {.file = file, .is_from_texturepacker = true};
    if (const Result<void> added = add_jobs(project, *settings, files); !added)
        return added.error();
    return project;
}

Result<std::vector<fs::path>> inputs_of_tps_project(const fs::path& file,
                                                    const Environment& environment) {
    const Result<Settings> settings = read_settings(file, Context(environment).files());
    if (!settings) return settings.error();
    std::vector<fs::path> inputs;
    for (const Sheet& sheet : settings->sheets)
        inputs.insert(inputs.end(), sheet.inputs.begin(), sheet.inputs.end());
    return inputs;
}

}  // namespace detail::texturepacker

Result<Project> read_texturepacker_arguments(std::span<const std::string> arguments,
                                             const Environment& environment) {
    using namespace detail::texturepacker;
    detail::FileSystem& files = detail::Context(environment).files();
    const Result<CommandLine> line = parse_command_line(arguments);
    if (!line) return line.error();
    const auto has = [&](const char* flag) { return line->settings.values.contains(flag); };
    Project project = {.build = {.quiet = has("quiet"), .cache = !has("force-publish")},
                       .is_from_texturepacker = true};

    for (const std::filesystem::path& file : line->projects) {
        Result<Settings> settings = read_settings(file, files);
        if (!settings) return settings.error();
        apply_flags(*settings, line->settings);
        if (const Result<void> added = add_jobs(project, *settings, files); !added)
            return added.error();
    }
    const bool is_about_licence =
        line->settings.sheets.empty() &&
        (has("activate-license") || has("deactivate-license") || has("license-info"));
    if (!line->projects.empty() || is_about_licence) return project;
    if (const Result<void> added = add_jobs(project, line->settings, files); !added)
        return added.error();
    return project;
}

Result<std::filesystem::path> convert_texturepacker_project(
    const std::filesystem::path& tps, const std::filesystem::path& file_or_folder,
    const Environment& environment) {
    using namespace detail;
    Context context(environment);
    const fs::path file = project_file_in(file_or_folder);
    const Result<std::string> text =
        texturepacker::converted_text(tps, file.parent_path(), context);
    if (!text) return text.error();
    return create_project_file(file, *text, context.files());
}

}  // namespace inlay
