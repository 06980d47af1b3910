#pragma once

#include <cstdlib>
#include <sstream>
#include <string>

#include "support/expect.hpp"
#include "support/process.hpp"

namespace inlay::test {

inline std::string words(const std::vector<std::string>& parts, std::string_view gap = " ") {
    std::string line;
    for (const std::string& part : parts) line.append(line.empty() ? "" : gap).append(part);
    return line;
}

/// The npm package's tests name its command in the environment.
inline std::string command_under_test() {
    const char* const other = std::getenv("INLAY_COMMAND");
    return other != nullptr ? other : INLAY_COMMAND;
}

/// Runs the real `inlay` in a folder of its own.
class CommandTest : public testing::Test {
protected:
    /// `line` is split at spaces.
    [[nodiscard]] Launch launch(const std::string& line) const {
        Launch launch = {
            .arguments = {command_under_test()}, .folder = folder / ".", .cache = cache / "."};
        std::istringstream words(line);
        for (std::string word; words >> word;) launch.arguments.push_back(word);
        return launch;
    }

    [[nodiscard]] Outcome inlay(const std::string& line) const { return run(launch(line)); }

    TempFolder folder;
    TempFolder cache;
};

inline testing::AssertionResult ends_with(const Outcome& outcome, int status, Words said = {}) {
    if (outcome.status != status)
        return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.err;
    return mentions(outcome.err, said);
}

}  // namespace inlay::test
