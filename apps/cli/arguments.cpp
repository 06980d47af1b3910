#include "arguments.hpp"

#include <memory>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <inlay/version.hpp>

#include "atlas/file_kinds.hpp"
#include "atlas/names.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "pack_flags.hpp"

namespace inlay::cli {
namespace {

/// Shows `--[no-]trim` and `--padding N`, without the parser's own annotations.
class HelpFormatter final : public CLI::Formatter {
public:
    HelpFormatter() { column_width(30); }

    std::string make_option_name(const CLI::Option* option, bool is_positional) const override {
        if (!option->get_fnames().empty()) return "--[no-]" + option->get_lnames().front();
        return Formatter::make_option_name(option, is_positional);
    }

    std::string make_option_opts(const CLI::Option* option) const override {
        const bool shows_value = option->get_items_expected_max() > 0 && option->nonpositional();
        return shows_value ? " " + option->get_type_name() : "";
    }
};

CLI::Option* add_flag(CLI::App& command, const Flag& flag) {
    const auto set = [flag](const std::string& value) {
        if (flag.set(value)) return;
        throw CLI::ValidationError(
            fmt::format("\"{}\" is not {}", detail::printable(value), flag.expected));
    };
    if (flag.value_name.empty()) {
        return command.add_flag(fmt::format("--{0},!--no-{0}", flag.name))->each(set)->take_all();
    }
    return command.add_option("--" + flag.name)->type_name(flag.value_name)->each(set)->take_all();
}

void add_flags(CLI::App& command, const std::vector<FlagGroup>& groups) {
    for (const auto& [title, flags] : groups) {
        for (const Flag& flag : flags)
            add_flag(command, flag)->description(flag.help)->group(title);
    }
}

/// People type the name of the file that they expect.
std::filesystem::path output_from(std::string text) {
    const std::string extension = detail::extension_of(text);
    if (extension == ".png" || extension == ".json") text.resize(text.size() - extension.size());
    return detail::path_of(text);
}

/// The options cannot tell a default from a choice, so these contradictions show only here.
template <class Options>
void check_sizes_together(const CLI::App& command, const Options& options) {
    if (options.size && command.count("--max-size") > 0 &&
        !options.size->fits_in(options.max_size)) {
        throw CLI::ValidationError(
            fmt::format("--size {} is larger than --max-size {}; drop one of them",
                        detail::to_text(*options.size), detail::to_text(options.max_size)));
    }
}

void check_together(const CLI::App& command, const PackOptions& options) {
    check_sizes_together(command, options);
    if (options.strip > options.max_size.width && command.count("--max-size") > 0) {
        throw CLI::ValidationError("--strip is wider than --max-size; drop one of them");
    }
}

void check_together(const CLI::App& command, const AtlasOptions& options) {
    check_sizes_together(command, options);
    if (options.trim == false && options.alpha_threshold > 0) {
        throw CLI::ValidationError(
            "--alpha-threshold affects only trimming, which --no-trim turns off; drop one of them");
    }
}

void add_pack(CLI::App& app, PackCommand& pack, Command& chosen) {
    CLI::App* command = app.add_subcommand("pack", "Pack images into a texture atlas");
    command->group("Commands")->footer(std::string(pack_examples));

    const auto set_inputs = [&pack](const std::vector<std::string>& inputs) {
        for (const std::string& input : inputs) pack.inputs.push_back(detail::path_of(input));
    };
    const auto set_output = [&pack](const std::string& text) { pack.output = output_from(text); };
    command
        ->add_option_function<std::vector<std::string>>(
            "INPUT", set_inputs, "Folders, searched in depth, and image files")
        ->required();
    command
        ->add_option_function<std::string>("-o,--output", set_output,
                                           "Write DIR/NAME.png and DIR/NAME.json")
        ->type_name("DIR/NAME")
        ->required();
    add_flags(*command, flags_of(pack));
    command->callback([command, &pack, &chosen] {
        check_together(*command, pack.options);
        chosen = pack;
    });
}

void add_rects(CLI::App& app, RectsCommand& rects, Command& chosen) {
    CLI::App* command =
        app.add_subcommand("rects", "Pack a table of sizes, and print the layout as JSON");
    command->group("Commands")->footer(std::string(rects_examples));

    const auto set_table = [&rects](const std::string& text) {
        rects.table = detail::path_of(text);
    };
    command
        ->add_option_function<std::string>("FILE", set_table,
                                           "Widths and heights; - for standard input")
        ->required();
    add_flags(*command, flags_of(rects));
    command->callback([command, &rects, &chosen] {
        check_together(*command, rects.options);
        chosen = rects;
    });
}

}  // namespace

Command parse_arguments(int argc, const char* const* argv) {
    CLI::App app("Inlay packs sprites into texture atlases, and plain rectangles onto pages.",
                 "inlay");
    app.formatter(std::make_shared<HelpFormatter>());
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.set_help_flag("-h,--help", "Show this help");
    app.set_version_flag("--version", fmt::format("inlay {}", version), "Show the version");
    app.require_subcommand(0, 1);
    app.footer(
        "Examples:\n  inlay pack art -o assets/atlas\n  inlay rects sizes.csv --svg layout.svg\n  "
        "inlay pack --help");

    Command chosen = UsageError{
        "a command is needed, as in `inlay pack art -o assets/atlas`; see `inlay --help`"};
    PackCommand pack;
    add_pack(app, pack, chosen);
    RectsCommand rects;
    add_rects(app, rects, chosen);
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        return Answer{app.help()};
    } catch (const CLI::CallForVersion& answer) {
        return Answer{std::string(answer.what()) + "\n"};
    } catch (const CLI::ParseError& error) {
        const std::vector<CLI::App*> commands = app.get_subcommands();
        const std::string name = commands.empty() ? "" : commands.front()->get_name() + " ";
        return UsageError{fmt::format("{}; see `inlay {}--help`", error.what(), name)};
    }
    return chosen;
}

}  // namespace inlay::cli
