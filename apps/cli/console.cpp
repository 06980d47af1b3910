#include "console.hpp"

#include <algorithm>
#include <cstdio>
#include <string>

namespace inlay::cli {

void print_message(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
    // Windows buffers it when it is redirected.
    std::fflush(stderr);
}

void print_lines(std::string_view label, std::string_view text) {
    std::string lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        lines.append("inlay: ").append(label).append(": ").append(line).append("\n");
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    print_message(lines);
}

Exit fail(const Error& error) {
    print_lines("error", error.message);
    return error.code == ErrorCode::invalid_options ? Exit::wrong_usage : Exit::failed;
}

Exit print_result(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
        std::fflush(stdout) == 0) {
        return Exit::done;
    }
    return fail({ErrorCode::io, "standard output cannot be written; check where it is redirected"});
}

}  // namespace inlay::cli
