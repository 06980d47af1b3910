// The pipeline on files in memory, for web/src/api/worker.ts. Requests and answers are JSON.

#include <algorithm>
#include <new>
#include <stdexcept>

#include <emscripten/em_macros.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <inlay/atlas_job.hpp>
#include <inlay/option_table.hpp>

extern "C" {
void host_progress(int stage, std::size_t done, std::size_t total);
/// It throws, and the instance is not used again.
[[noreturn]] void host_out_of_memory();
}

namespace inlay::web {
namespace {

using Json = nlohmann::json;
using Path = std::filesystem::path;

MemoryFiles files;
/// What crosses to or from JavaScript. Each lasts until the next call.
std::vector<std::uint8_t> transfer;
/// Of the last atlas that was built.
std::vector<std::vector<std::uint8_t>> previews;

Path path_in(const Json& text) {
    return path_from_utf8(text.get_ref<const std::string&>());
}

std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json paths_json(std::span<const Path> paths) {
    Json list = Json::array();
    for (const Path& path : paths) list.push_back(utf8_of(path));
    return list;
}

Error option_error(std::string cause, std::string remedy) {
    const Diagnostic problem = {.code = DiagnosticCode::invalid_option,
                                .cause = std::move(cause),
                                .remedy = std::move(remedy)};
    return {ErrorCode::invalid_options, to_text(problem), {problem}};
}

/// `maxSize`, for max-size.
std::string property_name(std::string_view key) {
    std::string name(key);
    for (std::size_t dash = 0; (dash = name.find('-')) < name.size() - 1;)
        name.replace(dash, 2, 1, static_cast<char>(std::toupper(name[dash + 1])));
    return name;
}

std::string as_property(std::string_view name, std::string_view value) {
    return fmt::format("`{}{}{}`", property_name(name), value.empty() ? "" : ": ", value);
}

std::string as_key(std::string_view name, std::string_view value) {
    return fmt::format("`{}{}{}`", name, value.empty() ? "" : " = ", value);
}

/// A value as it would be typed after its flag, once for each time that the flag would be given.
std::vector<std::string> flag_values(const Json& value, OptionType type) {
    const bool is_one_flag =
        type != OptionType::globs && type != OptionType::paths && type != OptionType::texts;
    std::vector<std::string> texts;
    for (const Json& item : value.is_array() ? value : Json::array({value})) {
        const std::string text = item.is_string() ? item.get<std::string>() : json_text(item);
        if (is_one_flag && !texts.empty()) {
            texts.back() += "," + text;
        } else {
            texts.push_back(text);
        }
    }
    return texts;
}

template <class Target>
Result<GivenOptions> set_options(Target& target, const Json& options,
                                 const std::vector<Option<Target>>& table) {
    GivenOptions given;
    for (const auto& [property, value] : options.items()) {
        const auto option = std::ranges::find(
            table, property, [](const OptionInfo& each) { return property_name(each.name); });
        if (option == table.end()) {
            return option_error(fmt::format(R"(the option "{}" is unknown)", printable(property)),
                                "name it as its flag, in camelCase");
        }
        given.insert(option->name);
        for (const std::string& text : flag_values(value, option->type)) {
            if (option->set(target, text)) continue;
            return option_error(fmt::format(R"("{}" is {})", property, json_text(value)),
                                "it must be " + option->expected);
        }
    }
    return given;
}

Result<AtlasJob> job_from(const Json& request) {
    static const std::vector<Option<AtlasJob>> job_table = job_option_table();
    static const std::vector<Option<Rule>> rule_table = rule_option_table();
    AtlasJob job;
    const Result<GivenOptions> given = set_options(job, request.at("options"), job_table);
    if (!given) return given.error();
    for (const Json& rule : request.at("rules")) {
        const auto set = set_options(job.options.rules.emplace_back(), rule, rule_table);
        if (!set) return set.error();
    }
    if (const Result<void> checked = check_given_options(job, *given); !checked)
        return checked.error();
    return job;
}

template <class Target>
Json table_json(const std::vector<Option<Target>>& table) {
    constexpr std::array types = {"boolean", "number", "numbers", "text", "globs",
                                  "path",    "paths",  "texts",   "words"};
    Json rows = Json::array();
    for (const OptionInfo& option : table) {
        rows.push_back({{"key", option.name},
                        {"property", property_name(option.name)},
                        {"type", types[static_cast<std::size_t>(option.type)]},
                        {"valueName", option.value_name},
                        {"help", option.help},
                        {"expected", option.expected},
                        {"choices", option.choices},
                        {"group", option.group}});
    }
    return rows;
}

/// Answers one request, and gathers its diagnostics.
class Call {
public:
    explicit Call(Json request) : request_(std::move(request)) {
        environment_.files = &files;
        environment_.run.on_diagnostic = [this](const Diagnostic& each) { note(each); };
        environment_.run.on_progress = [](const Progress& progress) {
            host_progress(static_cast<int>(progress.stage), progress.done, progress.total);
        };
    }

    /// There is no "value" after an error.
    std::string answer() {
        const Result<std::string> value = dispatch(request_.at("method").get<std::string>());
        if (!value)
            std::ranges::for_each(value.error().diagnostics, std::bind_front(&Call::note, this));
        return fmt::format(R"({{{}"diagnostics":{}}})",
                           value ? fmt::format(R"("value":{},)", *value) : "",
                           to_json(diagnostics_));
    }

private:
    Result<std::string> dispatch(std::string_view method) {
        if (method == "describeOptions") {
            return json_text({{"job", table_json(job_option_table())},
                              {"rule", table_json(rule_option_table())}});
        }
        if (method == "remove") {
            files.remove(path_in(request_.at("path")));
            return std::string("null");
        }
        if (method == "inputsOf") {
            const auto inputs = inputs_of_project(path_in(request_.at("project")), environment_);
            if (!inputs) return inputs.error();
            return json_text(paths_json(*inputs));
        }
        if (request_.contains("project")) {
            const Result<Project> project =
                read_project(path_in(request_["project"]), environment_);
            if (!project) return project.error();
            if (method == "readProject") return describe(*project);
            const auto index = request_.at("atlas").get<std::size_t>();
            if (index >= project->jobs.size())
                return option_error("the project has no such atlas", "count them from 0");
            environment_.project = &*project;
            return build(project->jobs[index]);
        }
        const Result<AtlasJob> job = job_from(request_);
        if (!job) return job.error();
        return method == "check" ? std::string("null") : build(*job);
    }

    void note(const Diagnostic& diagnostic) {
        diagnostics_.push_back(
            reword_options(diagnostic, request_.contains("project") ? as_key : as_property));
    }

    Result<std::string> build(const AtlasJob& job) {
        // No folder is searched for sprites whose name starts with a dot.
        environment_.cache_folder = "/.inlay-cache";
        environment_.with_plans = true;
        environment_.with_previews = request_.value("previews", false);
        Result<JobResult> result = run_job(job, environment_);
        if (!result) return result.error();
        const Result<std::vector<Path>> main_files = main_files_of(job, environment_);
        if (!main_files) return main_files.error();
        previews = std::move(result->previews);

        Json changes = Json::array();
        for (const auto& [file, action] : result->changes)
            changes.push_back({{"file", utf8_of(file)}, {"action", name_of(action)}});
        const Json atlas = {{"output", utf8_of(job.output)},
                            {"files", paths_json(result->files)},
                            {"report", utf8_of(job.report)},
                            {"mainFiles", paths_json(*main_files)},
                            {"changes", changes},
                            {"dependencies", result->dependencies},
                            {"sprites", result->sprites},
                            {"duplicates", result->duplicates},
                            {"occupancy", result->occupancy},
                            {"meshes", result->meshes},
                            {"meshVertices", result->mesh_vertices},
                            {"meshCoverage", result->mesh_coverage}};
        return fmt::format(R"({{"atlas":{},"plans":[{}]}})", json_text(atlas),
                           fmt::join(result->plans, ","));
    }

    Result<std::string> describe(const Project& project) {
        for (const Diagnostic& warning : project.warnings) {
            if (std::ranges::count(diagnostics_, warning.cause, &Diagnostic::cause) == 0)
                note(warning);
        }
        const Result<std::string> text = project.is_from_texturepacker
                                             ? converted_text(project.file)
                                             : read_project_text(project.file, {.files = &files});
        if (!text) return text.error();
        const std::vector<Option<AtlasJob>> table = job_option_table();
        const auto& formats = std::ranges::find(table, "format", &OptionInfo::name)->choices;
        Json atlases = Json::array();
        for (const AtlasJob& job : project.jobs) {
            atlases.push_back({{"inputs", paths_json(job.inputs)},
                               {"output", utf8_of(job.output)},
                               {"format", formats[static_cast<std::size_t>(job.options.format)]}});
            if (!job.template_file.empty()) atlases.back()["template"] = utf8_of(job.template_file);
        }
        return json_text({{"file", utf8_of(project.file)}, {"toml", *text}, {"atlases", atlases}});
    }

    static Result<std::string> converted_text(const Path& tps) {
        const Path file = tps.parent_path() / ".converted.toml";
        const Result<Path> written = convert_texturepacker_project(tps, file, {.files = &files});
        if (!written) return written.error();
        Result<std::string> text = read_project_text(file, {.files = &files});
        files.remove(file);
        return text;
    }

    Json request_;
    Environment environment_;
    std::vector<Diagnostic> diagnostics_;
};

std::string_view transferred_text(std::size_t size) {
    return {reinterpret_cast<const char*>(transfer.data()), size};
}

}  // namespace

extern "C" {

/// Makes room for what the next call is to take.
EMSCRIPTEN_KEEPALIVE std::uint8_t* inlay_reserve(std::size_t size) {
    std::set_new_handler(host_out_of_memory);
    if (size > transfer.max_size()) host_out_of_memory();
    transfer.resize(size);
    return transfer.data();
}

EMSCRIPTEN_KEEPALIVE const std::uint8_t* inlay_result() {
    return transfer.data();
}

/// Takes a path, and then the file's bytes. Returns false as `MemoryFiles::write` does.
EMSCRIPTEN_KEEPALIVE bool inlay_write(std::size_t path_size) {
    return files.write(path_from_utf8(transferred_text(path_size)),
                       std::span(transfer).subspan(path_size));
}

// These return the size of their result.

/// Takes a path. A missing file reads as empty.
EMSCRIPTEN_KEEPALIVE std::size_t inlay_read() {
    const auto path = path_from_utf8(transferred_text(transfer.size()));
    transfer = files.read(path).value_or(std::vector<std::uint8_t>());
    return transfer.size();
}

EMSCRIPTEN_KEEPALIVE std::size_t inlay_take_preview(std::size_t page) {
    transfer = std::move(previews.at(page));
    return transfer.size();
}

/// Takes a request.
EMSCRIPTEN_KEEPALIVE std::size_t inlay_call() {
    try {
        const std::string answer = Call(Json::parse(transferred_text(transfer.size()))).answer();
        transfer.assign(answer.begin(), answer.end());
    } catch (const std::length_error&) {
        host_out_of_memory();
    }
    return transfer.size();
}
}

}  // namespace inlay::web
