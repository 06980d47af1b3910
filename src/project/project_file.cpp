// inlay.toml. Its keys are the rows of the option tables.

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <inlay/option_table.hpp>

#include "atlas/model/context.hpp"
#include "atlas/store/files.hpp"
#include "atlas/store/patterned_files.hpp"
#include "project/legacy_toml.hpp"
#include "project/texturepacker/project.hpp"
#include "project/toml_parser.hpp"
#include "text/escape.hpp"
#include "text/legacy_encoding.hpp"
#include "text/nearest_word.hpp"

namespace inlay {
namespace detail {
namespace {

constexpr std::int64_t project_version = 1;

/// An option, and what it sets.
struct Key {
    const OptionInfo* option;
    std::function<bool(std::string_view text)> set;
};

template <class Target>
void add_keys(std::vector<Key>& keys, const std::vector<Option<Target>>& table, Target& target) {
    for (const Option<Target>& option : table) {
        keys.push_back({&option, [&option, &target](std::string_view text) {
                            return option.set(target, text);
                        }});
    }
}

/// A value as it would be typed after its flag, if it is of a type that the option takes.
std::optional<std::string> as_flag_text(const toml::node& node, OptionType type) {
    const bool takes_numbers = type == OptionType::number || type == OptionType::numbers;
    if (const auto* text = node.as_string()) {
        if (type == OptionType::boolean || type == OptionType::number) return std::nullopt;
        return text->get();
    }
    if (const auto* boolean = node.as_boolean();
        boolean != nullptr && (type == OptionType::boolean || type == OptionType::numbers))
        return boolean->get() ? "true" : "false";
    if (const auto* whole = node.as_integer(); whole != nullptr && takes_numbers)
        return std::to_string(whole->get());
    if (const auto* real = node.as_floating_point(); real != nullptr && takes_numbers)
        return decimal(real->get());
    if (const auto* list = node.as_array(); list != nullptr && type == OptionType::numbers) {
        std::vector<std::string> numbers;
        for (const toml::node& item : *list)
            numbers.push_back(as_flag_text(item, OptionType::number).value_or("?"));
        return joined(numbers, ",");
    }
    if (const auto* list = node.as_array(); list != nullptr && type == OptionType::words) {
        std::vector<std::string> words;
        for (const toml::node& item : *list)
            words.push_back(as_flag_text(item, OptionType::text).value_or("?"));
        return joined(words, ",");
    }
    return std::nullopt;
}

std::string_view type_name(const toml::node& node) {
    if (node.is_string()) return "text";
    if (node.is_number()) return "a number";
    if (node.is_boolean()) return "true or false";
    if (node.is_array()) return "a list";
    return node.is_table() ? "a table" : "a date or a time";
}

Error project_error(const toml::source_region& where, std::string cause, std::string remedy) {
    return at_line(std::max<std::size_t>(where.begin.line, 1),
                   make_error(Code::invalid_file, std::move(cause), std::move(remedy)));
}

/// Enough of them to tell that two atlases would clash.
std::set<fs::path> files_named_by(const AtlasJob& job) {
    std::set<fs::path> files = {job.output.lexically_normal(), job.report.lexically_normal()};
    for (const std::string& name : patterned_names(job, 1))
        files.insert((job.output.parent_path() / path_from_utf8(name)).lexically_normal());
    return files;
}

class ProjectReader {
public:
    explicit ProjectReader(const fs::path& file) { project_.file = file; }

    Result<Project> read(const toml::table& root) && {
        if (!check_version(root)) return errors_.error();
        check_top_keys(root);

        AtlasJob defaults;
        GivenOptions given;
        if (const toml::table* table = root["defaults"].as_table()) {
            std::vector<Key> keys;
            add_keys(keys, job_options_, defaults);
            add_keys(keys, build_options_, project_.build);
            read_section(*table, keys, defaults, given);
        } else if (const toml::node* node = root.get("defaults")) {
            refuse(*node, "\"defaults\" is not a table", "start it with [defaults]");
        }
        for (const toml::table* table : tables_in(root, "atlas", "atlas"))
            read_atlas(*table, defaults, given);
        if (!root.contains("atlas"))
            refuse(root, "there is no atlas", "add an [[atlas]] with its inputs and output");
        if (!errors_.empty()) return errors_.error();
        return std::move(project_);
    }

private:
    /// At a node or a key.
    void refuse(const auto& where, std::string cause, std::string remedy) {
        errors_.add(project_error(where.source(), std::move(cause), std::move(remedy)));
    }

    bool check_version(const toml::table& root) {
        const toml::node* version = root.get("version");
        if (version == nullptr) return true;
        const std::int64_t number = version->value_exact<std::int64_t>().value_or(0);
        if (number > project_version) {
            refuse(*version, fmt::format("version {} is newer than this Inlay reads", number),
                   "upgrade Inlay");
        } else if (number < 1) {
            refuse(*version, "the version is not known", "write version = 1");
        }
        return errors_.empty();
    }

    void check_top_keys(const toml::table& root) {
        const std::vector<std::string> known = {"version", "defaults", "atlas"};
        for (const auto& [key, node] : root) {
            if (std::ranges::find(known, key.str()) != known.end()) continue;
            if (node.is_table() || node.is_array_of_tables() || !is_an_option(key.str())) {
                refuse_unknown(key, known);
            } else {
                refuse(key, fmt::format("\"{}\" stands outside any section", key.str()),
                       "put it under [defaults] or an [[atlas]]");
            }
        }
    }

    [[nodiscard]] bool is_an_option(std::string_view name) const {
        const auto has_the_name = [&](const OptionInfo& option) { return option.name == name; };
        return std::ranges::any_of(job_options_, has_the_name) ||
               std::ranges::any_of(build_options_, has_the_name);
    }

    void refuse_unknown(const toml::key& key, const std::vector<std::string>& known) {
        const std::string name = printable(key.str());
        std::string remedy = "the keys are the flags that `inlay pack --help` lists";
        if (const std::optional<std::string> nearest = nearest_word(name, known)) {
            remedy = fmt::format("the nearest is \"{}\"", *nearest);
        } else if (known.size() <= 16) {
            remedy = "the keys here are " + joined(known, ", ");
        }
        refuse(key, fmt::format("the key \"{}\" is unknown", name), std::move(remedy));
    }

    /// A single table serves as a list of one.
    std::vector<const toml::table*> tables_in(const toml::table& parent, std::string_view key,
                                              std::string_view header) {
        std::vector<const toml::table*> tables;
        const toml::node* node = parent.get(key);
        if (node == nullptr) return tables;
        if (node->is_table()) return {node->as_table()};
        if (node->is_array_of_tables()) {
            for (const toml::node& item : *node->as_array()) tables.push_back(item.as_table());
        } else {
            refuse(*node, fmt::format("\"{}\" is not a list of tables", key),
                   fmt::format("start each with [[{}]]", header));
        }
        return tables;
    }

    void set(const Key& key, const toml::node& node) {
        const OptionInfo& option = *key.option;
        const bool is_path = option.type == OptionType::path || option.type == OptionType::paths;
        const bool is_list = option.type == OptionType::globs || option.type == OptionType::paths;
        if (const toml::array* list = node.as_array();
            list != nullptr && (is_list || option.type == OptionType::texts)) {
            for (const toml::node& item : *list) set(key, item);
            return;
        }
        const auto refuse_value = [&](std::string_view value) {
            refuse(node, fmt::format("\"{}\" is {}", option.name, value),
                   "it must be " + option.expected);
        };
        std::optional<std::string> text = as_flag_text(node, option.type);
        if (!text) return refuse_value(type_name(node));
        if (is_path || is_list) std::ranges::replace(*text, '\\', '/');
        // On Windows, joining would put a drive before a network path.
        if (is_path && !text->empty() && !text->starts_with("//"))
            text = utf8_of(project_.file.parent_path() / path_from_utf8(*text));
        if (!key.set(*text)) refuse_value(json_string(*text));
    }

    /// `other_key` is the caller's to read. `if_misplaced` is the remedy for another table's
    /// option.
    void read_keys(const toml::table& table, const std::vector<Key>& keys,
                   std::string_view other_key, const char* if_misplaced, GivenOptions& given) {
        std::vector<std::string> known;
        known.reserve(keys.size() + 1);
        for (const Key& key : keys) known.push_back(key.option->name);
        if (!other_key.empty()) known.emplace_back(other_key);

        // A table is sorted by key, but errors should come in the order of the file.
        std::vector<std::pair<const toml::key*, const toml::node*>> entries;
        for (const auto& [key, node] : table) entries.emplace_back(&key, &node);
        std::ranges::stable_sort(
            entries, {}, [](const auto& entry) { return entry.first->source().begin.line; });
        for (const auto& [key, node] : entries) {
            const std::size_t index = std::ranges::find(known, key->str()) - known.begin();
            if (index < keys.size()) {
                set(keys[index], *node);
                given.insert(known[index]);
            } else if (is_an_option(key->str())) {
                refuse(*key, fmt::format("\"{}\" cannot stand here", key->str()), if_misplaced);
            } else if (index == known.size()) {
                refuse_unknown(*key, known);
            }
        }
    }

    void read_section(const toml::table& table, const std::vector<Key>& keys, AtlasJob& job,
                      GivenOptions& given) {
        read_keys(table, keys, "rule", "it is for the whole run, so put it under [defaults]",
                  given);
        for (const toml::table* rule_table : tables_in(table, "rule", "atlas.rule")) {
            Rule rule;
            std::vector<Key> rule_keys;
            add_keys(rule_keys, rule_options_, rule);
            GivenOptions in_rule;
            read_keys(*rule_table, rule_keys, "",
                      "it is for a whole atlas, so put it above the rules", in_rule);
            if (!in_rule.contains("match"))
                refuse(*rule_table, R"(the rule has no "match")",
                       R"(give a glob such as "tiles/**")");
            job.options.rules.push_back(std::move(rule));
        }
    }

    void read_atlas(const toml::table& table, AtlasJob job, GivenOptions given) {
        const std::size_t earlier_errors = errors_.size();
        // Either of these overrides the other in [defaults].
        if (table.contains("format") || table.contains("template")) {
            job.options.format = AtlasOptions{}.format;
            job.template_file.clear();
            given.erase("format");
        }
        std::vector<Key> keys;
        add_keys(keys, job_options_, job);
        read_section(table, keys, job, given);
        if (errors_.size() > earlier_errors) return;

        if (job.inputs.empty())
            return refuse(table, R"(the atlas has no "inputs")", R"(add such as inputs = ["art"])");
        if (job.output.empty()) {
            return refuse(table, R"(the atlas has no "output")",
                          R"(add such as output = "assets/atlas")");
        }
        if (earlier_errors > 0) return;
        if (const Result<void> checked = check_given_options(job, given); !checked) {
            Diagnostic problem = checked.error().diagnostics.front();
            std::string remedy = std::exchange(problem.remedy, "");
            return refuse(table, inlay::to_text(problem), std::move(remedy));
        }
        for (const fs::path& path : files_named_by(job)) {
            if (path.empty() || written_.insert(path).second) continue;
            refuse(table, "an earlier atlas also writes " + printable(utf8_of(path)),
                   "give each its own");
        }
        project_.jobs.push_back(std::move(job));
    }

    std::vector<Option<AtlasJob>> job_options_ = job_option_table();
    std::vector<Option<Rule>> rule_options_ = rule_option_table();
    std::vector<Option<BuildOptions>> build_options_ = build_option_table();
    Project project_;
    std::set<fs::path> written_;
    ErrorList errors_;
};

/// Its errors do not name the file.
Result<Project> parse_project(std::string_view contents, const fs::path& file) {
    const Result<std::string> text = to_strict_toml(contents);
    if (!text) return text.error();
    try {
        return ProjectReader(file).read(toml::parse(*text));
    } catch (const toml::parse_error& error) {
        return project_error(error.source(),
                             fmt::format("this is not TOML ({})", printable(error.description())),
                             "correct it, and put text in quotes");
    }
}

}  // namespace
}  // namespace detail

Result<std::vector<std::filesystem::path>> inputs_of_project(
    const std::filesystem::path& file_or_folder, const Environment& environment) {
    if (detail::texturepacker::is_project_file(file_or_folder))
        return detail::texturepacker::inputs_of_tps_project(file_or_folder, environment);
    const Result<Project> project = read_project(file_or_folder, environment);
    if (!project) return project.error();
    std::vector<std::filesystem::path> inputs;
    for (const AtlasJob& job : project->jobs) {
        inputs.insert(inputs.end(), job.inputs.begin(), job.inputs.end());
        if (!job.template_file.empty()) inputs.push_back(job.template_file);
    }
    return inputs;
}

Result<std::string> read_project_text(const std::filesystem::path& file,
                                      const Environment& environment) {
    using namespace detail;
    const Result<std::string> contents = read_text_file(Context(environment).files(), file);
    if (!contents) return contents.error();
    Result<std::string> text = to_strict_toml(*contents);
    if (!text) return in_file(utf8_of(file), text.error());
    return text;
}

Result<Project> read_project(const std::filesystem::path& file_or_folder,
                             const Environment& environment) {
    using namespace detail;
    if (texturepacker::is_project_file(file_or_folder))
        return texturepacker::read_tps_project(file_or_folder, environment);
    Context context(environment);
    FileSystem& files = context.files();
    const fs::path file = files.status(file_or_folder).is_folder()
                              ? file_or_folder / default_project_file
                              : file_or_folder;
    if (files.status(file).is_absent())
        return file_error(file, Code::io, "there is no such project file",
                          "`inlay init` writes one");
    const Result<std::string> contents = read_text_file(files, file);
    if (!contents) return contents.error();
    if (const std::optional<std::size_t> line = line_that_spoils_utf8(*contents)) {
        context.warn({.code = Code::odd_input,
                      .file = utf8_of(file),
                      .line = *line,
                      .cause = "has a byte that is not UTF-8, so the whole file is read as "
                               "Windows-1252, which garbles its other accents",
                      .remedy = "type this line again, and save the file as UTF-8"});
    }
    Result<Project> project = parse_project(*contents, file);
    if (project) {
        project->warnings = context.warnings();
        return project;
    }
    // A warning may be the reason.
    ErrorList problems;
    problems.add(in_file(utf8_of(file), project.error()));
    for (const Diagnostic& warning : context.warnings()) problems.add(error_from(warning));
    return problems.error();
}

}  // namespace inlay
