#include "flags.hpp"

#include <algorithm>

namespace inlay::cli {

Flag paths_flag(std::string name, std::string value_name,
                std::vector<std::filesystem::path>& target, std::string help) {
    const auto add = [&target](std::string_view text) {
        const std::optional<std::filesystem::path> path = parse_path(text);
        if (path) target.push_back(*path);
        return path.has_value();
    };
    return {std::move(name), Value::paths, std::move(value_name), std::move(help), "a path", add};
}

Flag globs_flag(std::string name, std::vector<std::string>& target, std::string help) {
    const auto add = [&target](std::string_view glob) {
        target.emplace_back(glob);
        return !glob.empty();
    };
    return {
        std::move(name), Value::globs, "GLOB", std::move(help), "a glob such as '*_old.png'", add};
}

Flag choice_flag(std::string name, std::vector<std::string_view> choices, std::string help,
                 const std::function<void(std::size_t)>& choose) {
    std::string all;
    for (const std::string_view choice : choices) all.append(all.empty() ? "" : "|").append(choice);
    const auto set = [choices, choose](std::string_view text) {
        const auto found = std::ranges::find(choices, text);
        if (found != choices.end()) choose(static_cast<std::size_t>(found - choices.begin()));
        return found != choices.end();
    };
    return {std::move(name),   Value::text, all, std::move(help), "one of " + all, set,
            std::move(choices)};
}

std::vector<Flag> flags_in(const std::vector<FlagGroup>& groups) {
    std::vector<Flag> flags;
    for (const FlagGroup& group : groups)
        flags.insert(flags.end(), group.flags.begin(), group.flags.end());
    return flags;
}

}  // namespace inlay::cli
