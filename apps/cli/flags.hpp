#pragma once

// Flags as data: each command lists its own, and only arguments.cpp knows the parser.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <inlay/geometry.hpp>

#include "values.hpp"

namespace inlay::cli {

struct Flag {
    /// Without dashes.
    std::string name;
    /// What the help calls the value. Empty for a switch, which also has a `--no-` form.
    std::string value_name;
    std::string help;
    /// What a value should look like, for when `set` refuses one.
    std::string expected;
    /// Called for each occurrence; a switch's value is "true" or "false".
    std::function<bool(std::string_view value)> set;
};

struct FlagGroup {
    std::string title;
    std::vector<Flag> flags;
};

template <class Target>
Flag switch_flag(std::string name, Target& target, std::string help) {
    return {std::move(name), "", std::move(help), "true or false",
            [&target](std::string_view value) {
                target = value == "true";
                return value == "true" || value == "false";
            }};
}

/// `parse` gives an empty optional for a value that it refuses.
template <class Target, class Parse>
auto setter(Target& target, Parse parse) {
    return [&target, parse = std::move(parse)](std::string_view text) {
        const auto value = parse(text);
        if (value) target = *value;  // NOLINT(bugprone-optional-value-conversion)
        return value.has_value();
    };
}

template <class Target>
Flag int_flag(std::string name, Target& target, std::string help) {
    return {std::move(name), "N", std::move(help), "a whole number", setter(target, parse_int)};
}

template <class Target>
Flag size_flag(std::string name, Target& target, std::string help) {
    return {std::move(name), "N|WxH", std::move(help), "a size such as 2048 or 2048x1024",
            setter(target, parse_size)};
}

/// `names` are in the order of `Enum`.
template <class Enum, class Target>
Flag choice_flag(std::string name, Target& target, const std::vector<std::string_view>& names,
                 std::string help) {
    std::string choices;
    for (const std::string_view choice : names)
        choices.append(choices.empty() ? "" : "|").append(choice);
    const auto parse = [names](std::string_view text) -> std::optional<Enum> {
        for (std::size_t index = 0; index < names.size(); ++index) {
            if (names[index] == text) return static_cast<Enum>(index);
        }
        return std::nullopt;
    };
    return {std::move(name), choices, std::move(help), "one of " + choices, setter(target, parse)};
}

}  // namespace inlay::cli
