#include <algorithm>

#include <fmt/format.h>

#include <inlay/diagnostics.hpp>

#include "command.hpp"
#include "loss_text.hpp"
#include "session.hpp"

namespace inlay::cli {
namespace {

struct VerifyState {
    VerifyJob job;
    BuildOptions options;
};

/// Each stale sprite gets a line. Problems that have a remedy are folded, as it is one for all.
void print_problems(std::span<const Diagnostic> problems, OptionStyle style) {
    std::vector<Diagnostic> with_remedy;
    for (const Diagnostic& problem : problems) {
        if (problem.remedy.empty()) {
            print_diagnostic(problem, style);
        } else {
            with_remedy.push_back(problem);
        }
    }
    for (const Diagnostic& problem : fold_similar(with_remedy)) print_diagnostic(problem, style);
}

Exit verify_one(const VerifyJob& job, const BuildOptions& options, OptionStyle style) {
    const Result<VerifyResult> result = verify_atlas(job, Session(options, style).environment());
    if (!result) return fail(result.error(), style);

    const std::filesystem::path& file = job.data_files.front();
    const std::string matching = pluralize(result->matching, "sprite");
    const std::optional<PixelLoss>& loss = result->loss;
    const std::string loss_line = loss ? "  " + loss_text(*loss) + "\n" : "";
    if (result->problems.empty()) {
        const bool skips_pixels = loss && !job.enforces_tolerance;
        if (!options.quiet) {
            print_message(fmt::format(
                "{}: {} verified{}\n{}", shown(file), matching,
                skips_pixels ? " in name and geometry; to limit the loss too, use --tolerance" : "",
                loss_line));
        }
        return Exit::done;
    }
    print_problems(result->problems, style);
    if (!options.quiet) print_message(loss_line);
    std::string remedy = "build it again, or verify with the sprite options that built it";
    if (loss && job.enforces_tolerance && loss->max_error > job.tolerance)
        remedy += "; or if that loss is as expected, raise `tolerance`";
    print_diagnostic({.code = DiagnosticCode::stale_atlas,
                      .file = utf8_of(file),
                      .cause = fmt::format("is stale, with {} beside {} verified",
                                           pluralize(result->problems.size(), "problem"), matching),
                      .remedy = std::move(remedy)},
                     style);
    return Exit::failed;
}

Exit verify_project(const VerifyState& state) {
    const OptionStyle style = style_of_project(state.job.data_files.front());
    const Result<Project> project = read_project(state.job.data_files.front());
    if (!project) return fail(project.error(), style);
    for (const Diagnostic& warning : project->warnings) print_diagnostic(warning, style);
    Exit status = Exit::done;
    for (const AtlasJob& atlas : project->jobs) {
        const auto files = main_files_of(atlas);
        if (!files) return fail(files.error(), style);
        for (std::size_t variant = 0; const std::filesystem::path& file : *files) {
            VerifyJob job = {{file}, atlas, state.job.tolerance, {}, state.job.enforces_tolerance};
            if (!atlas.scales.empty()) job.atlas.scales = {atlas.scales[variant++]};
            status = std::max(status, verify_one(job, state.options, style));
        }
    }
    return status;
}

/// Or a folder that has one.
bool is_a_project_file(const std::filesystem::path& file) {
    const std::string name = lower_case(utf8_of(file));
    return name.ends_with(".toml") || name.ends_with(".tps") ||
           is_present(file / default_project_file);
}

Exit verify(VerifyState& state, GivenOptions given) {
    state.job.enforces_tolerance = given.contains("tolerance");
    if (state.job.data_files.empty()) {
        if (given.contains("against") || !is_a_project_file(".")) {
            return fail(
                usage_error("DATA is required, to name an atlas's data file or a project file",
                            "see `inlay verify --help`"));
        }
        state.job.data_files = {default_project_file};
    }
    if (is_a_project_file(state.job.data_files.front())) {
        for (const char* name : {"data", "tolerance", "threads", "quiet"}) given.erase(name);
        if (given.empty() && state.job.data_files.size() == 1) return verify_project(state);
        return fail(usage_error("a project file gives its own atlases, inputs and options",
                                "name it alone"));
    }
    if (state.job.atlas.inputs.empty())
        return fail(
            usage_error("--against is needed, to name the sources", "see `inlay verify --help`"));
    return verify_one(state.job, state.options, OptionStyle::flag);
}

}  // namespace

Command verify_command() {
    const auto state = std::make_shared<VerifyState>();
    VerifyJob& job = state->job;
    const Flags of_atlas = bind_options(job_option_table(), job.atlas);
    const Flag against = paths_flag("against", "INPUT...", job.atlas.inputs,
                                    "The folders and files that it was made from");
    const Flag tolerance = int_flag("tolerance", job.tolerance,
                                    "Let a channel be off by this (0; no limit for lossy pages)");
    return {"verify",
            "Check that an atlas holds exactly its sources",
            paths_flag("data", "DATA", job.data_files,
                       "The atlas's data files, or a project file (inlay.toml)"),
            concatenate({{in_group("Input", against), in_group("Input", page_flag(job.pages))},
                         only_group(of_atlas, "Input"),
                         {in_group("Comparing", tolerance)},
                         only_group(of_atlas, "Sprites"),
                         common_flags(state->options)}),
            R"(  inlay verify assets/atlas.json --against art
      Lists each sprite that differs, is missing or has no source, and fails if there is one.
  inlay verify
      Does so for every atlas of inlay.toml.)",
            [state](const GivenOptions& given) { return verify(*state, given); }};
}

}  // namespace inlay::cli
