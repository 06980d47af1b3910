#include "arguments.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <inlay/version.hpp>

#include "building.hpp"
#include "command.hpp"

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

/// CLI11 takes a value in square brackets for a list. This follows one so that it does not, and no
/// real argument can hold it.
constexpr char bracket_guard = '\0';

/// `names` are as the parser takes them.
CLI::Option* add_flag(CLI::App& parser, const Flag& flag, const std::string& names,
                      GivenOptions& given) {
    CLI::Option* option = flag.type == OptionType::boolean
                              ? parser.add_flag(fmt::format("{},!--no-{}", names, flag.name))
                              : parser.add_option(names)->type_name(flag.value_name);
    if (flag.type == OptionType::paths) option->expected(1, -1)->allow_extra_args();
    option->each([&flag, &given](std::string value) {
        if (value.ends_with(bracket_guard)) value.pop_back();
        given.insert(flag.name);
        if (flag.set(value)) return;
        throw CLI::ValidationError(
            fmt::format("\"{}\" is not {}", printable(value), flag.expected));
    });
    return option->take_all()->required(flag.is_required)->description(flag.help);
}

/// CLI11 compares each flag with all before it, which would be a tenth of a rebuild. So it gets
/// only those that the arguments may mean, unless they ask for help.
void add_flags(CLI::App& parser, const Command& command, std::span<const std::string> arguments,
               GivenOptions& given) {
    const auto mentions = [&](std::string_view text) {
        return std::ranges::any_of(arguments, [&](const std::string& argument) {
            return argument.starts_with('-') && argument.find(text) != std::string::npos;
        });
    };
    if (!command.operand.name.empty())
        add_flag(parser, command.operand, command.operand.value_name, given);
    for (const Flag& flag : command.flags) {
        if (!flag.is_required && flag.letter == 0 && !mentions(flag.name) && !mentions("-h"))
            continue;
        const std::string letter = flag.letter != 0 ? fmt::format("-{},", flag.letter) : "";
        add_flag(parser, flag, letter + "--" + flag.name, given)->group(std::string(flag.group));
    }
}

/// For an error that stops the parser before it has reached every flag.
bool asks_for_json(const Command& command, std::span<const std::string> arguments) {
    bool asks = false;
    for (const std::string& argument : arguments)
        asks = argument == "--json" || (asks && argument != "--no-json");
    return asks && std::ranges::find(command.flags, "json", &Flag::name) != command.flags.end();
}

}  // namespace

std::vector<Command> all_commands() {
    std::vector<Command> commands = {pack_command(),          init_command(),       build_command(),
                                     verify_command(),        unpack_command(),     rects_command(),
                                     texturepacker_command(), completions_command()};
#ifdef __EMSCRIPTEN__
    commands.insert(commands.end() - 1, studio_command());
#endif
    return commands;
}

bool is_named_texturepacker(std::string_view program) {
    const std::string name = lower_case(program.substr(program.find_last_of("/\\") + 1));
    return name == "texturepacker" || name == "texturepacker.exe";
}

Exit run_arguments(std::vector<std::string> arguments) {
    // For the build, so it is not in the help.
    if (arguments == std::vector<std::string>{"--man-page"}) return print_result(man_page());

    if (!arguments.empty() && arguments.front() == "texturepacker") {
        if (const std::optional<Exit> status = run_texturepacker(std::span(arguments).subspan(1)))
            return *status;
        arguments = {"texturepacker", "--help"};
    }

    CLI::App app(std::string(program_summary), "inlay");
    app.formatter(std::make_shared<HelpFormatter>());
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.set_help_flag("-h,--help", "Show this help");
    app.set_version_flag("--version", fmt::format("inlay {}", version), "Show the version");
    app.allow_windows_style_options(false);
    app.require_subcommand(0, 1);
    app.footer(
        "Examples:\n  inlay pack art -o assets/atlas --format pixi\n"
        "  inlay rects sizes.csv --svg layout.svg\n  inlay pack --help");

    const std::vector<Command> commands = all_commands();
    const auto chosen =
        std::ranges::find(commands, arguments.empty() ? "" : arguments[0], &Command::name);
    GivenOptions given;
    for (const Command& command : commands) {
        CLI::App* parser =
            app.add_subcommand(std::string(command.name), std::string(command.summary));
        parser->group("Commands")->footer("Examples:\n" + std::string(command.examples));
        if (chosen != commands.end() && chosen->name == command.name)
            add_flags(*parser, command, arguments, given);
    }

    const bool with_json = chosen != commands.end() && asks_for_json(*chosen, arguments);
    const auto misuse = [&](std::string cause) {
        const std::string name = chosen != commands.end() ? fmt::format("{} ", chosen->name) : "";
        const Error error =
            usage_error(std::move(cause), fmt::format("see `inlay {}--help`", name));
        return print_output(failed_build(error, OptionStyle::flag, with_json));
    };
    try {
        for (std::string& argument : arguments) {
            if (argument.ends_with(']')) argument += bracket_guard;
        }
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        return print_result(app.help());
    } catch (const CLI::CallForVersion& answer) {
        return print_result(std::string(answer.what()) + "\n");
    } catch (const CLI::ParseError& error) {
        return misuse(error.what());
    }
    if (chosen == commands.end())
        return misuse("a command is needed, as in `inlay pack art -o assets/atlas`");
    return chosen->run(given);
}

}  // namespace inlay::cli
