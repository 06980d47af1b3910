#pragma once

#include <sstream>
#include <string>

#include "support/expect.hpp"
#include "support/process.hpp"

namespace inlay::test {

/// Runs the real `inlay` in a folder of its own.
class CommandTest : public testing::Test {
protected:
    /// `line` is split at spaces.
    [[nodiscard]] Launch launch(const std::string& line) const {
        Launch launch = {.arguments = {INLAY_COMMAND}, .folder = folder / "."};
        std::istringstream words(line);
        for (std::string word; words >> word;) launch.arguments.push_back(word);
        return launch;
    }

    [[nodiscard]] Outcome inlay(const std::string& line) const { return run(launch(line)); }

    TempFolder folder;
};

inline testing::AssertionResult ends_with(const Outcome& outcome, int status, Words words = {}) {
    if (outcome.status != status)
        return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.err;
    return mentions(outcome.err, words);
}

}  // namespace inlay::test
