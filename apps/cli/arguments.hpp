#pragma once

#include <string>
#include <variant>

#include "console.hpp"
#include "pack_command.hpp"
#include "rects_command.hpp"

namespace inlay::cli {

/// Help or the version was asked for.
struct Answer {
    std::string text;
};

struct UsageError {
    std::string message;
};

using Command = std::variant<Answer, UsageError, PackCommand, RectsCommand>;

Command parse_arguments(int argc, const char* const* argv);

inline Exit run(const Answer& answer) {
    return print_result(answer.text);
}

inline Exit run(const UsageError& error) {
    return fail({ErrorCode::invalid_options, error.message});
}

}  // namespace inlay::cli
