#pragma once

// Flags as data. The command line, the project file and the completions are all made from these.

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <inlay/geometry.hpp>

#include "values.hpp"

namespace inlay::cli {

/// What a flag's value is, which decides the types that its key may have in a project file.
enum class Value {
    /// A switch, which also has a `--no-` form. It is set to "true" or "false".
    boolean,
    number,
    /// A number, a list of numbers, or text such as "0.5,1" or "64x32".
    numbers,
    text,
    /// Repeatable.
    globs,
    path,
    /// Any number after one flag.
    paths,
};

struct Flag {
    /// Without dashes.
    std::string name;
    Value value = Value::boolean;
    /// What the help calls the value.
    std::string value_name;
    std::string help;
    /// What a value should look like, for when `set` refuses one.
    std::string expected;
    /// Called for each value given.
    std::function<bool(std::string_view value)> set;
    std::vector<std::string_view> choices = {};
    /// A one-letter name, if it has one.
    char letter = 0;
    bool is_required = false;
};

struct FlagGroup {
    std::string title;
    std::vector<Flag> flags;
};

inline Flag required(Flag flag, char letter = 0) {
    flag.is_required = true;
    flag.letter = letter;
    return flag;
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
Flag switch_flag(std::string name, Target& target, std::string help) {
    return {std::move(name), Value::boolean,  "",
            std::move(help), "true or false", setter(target, parse_bool)};
}

template <class Target>
Flag int_flag(std::string name, Target& target, std::string help) {
    return {std::move(name), Value::number,    "N",
            std::move(help), "a whole number", setter(target, parse_int)};
}

template <class Target>
Flag number_flag(std::string name, Target& target, std::string help) {
    return {std::move(name), Value::number, "N",
            std::move(help), "a number",    setter(target, parse_real)};
}

template <class Target>
Flag size_flag(std::string name, Target& target, std::string help) {
    return {std::move(name),
            Value::numbers,
            "N|WxH",
            std::move(help),
            "a size such as 2048 or 2048x1024",
            setter(target, parse_size)};
}

template <class Target>
Flag pivot_flag(Target& target, std::string help) {
    return {"pivot",
            Value::numbers,
            "X,Y",
            std::move(help),
            "two fractions such as 0.5,1",
            setter(target, parse_pair)};
}

template <class Target>
Flag path_flag(std::string name, std::string value_name, Target& target, std::string help) {
    return {std::move(name), Value::path, std::move(value_name),
            std::move(help), "a path",    setter(target, parse_path)};
}

Flag paths_flag(std::string name, std::string value_name,
                std::vector<std::filesystem::path>& target, std::string help);

Flag globs_flag(std::string name, std::vector<std::string>& target, std::string help);

/// `choose` is given the index of the choice.
Flag choice_flag(std::string name, std::vector<std::string_view> choices, std::string help,
                 const std::function<void(std::size_t)>& choose);

/// `choices` are in the order of `Enum`.
template <class Enum, class Target>
Flag choice_flag(std::string name, Target& target, std::vector<std::string_view> choices,
                 std::string help) {
    return choice_flag(std::move(name), std::move(choices), std::move(help),
                       [&target](std::size_t index) { target = static_cast<Enum>(index); });
}

std::vector<Flag> flags_in(const std::vector<FlagGroup>& groups);

}  // namespace inlay::cli
