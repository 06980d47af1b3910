#include "platform.hpp"

#include <algorithm>

#include "platform_common.hpp"

namespace inlay::cli {

std::vector<std::string> with_forward_slashes(std::vector<std::string> arguments) {
    bool is_pattern = false;
    for (std::string& argument : arguments) {
        const std::string_view flag = std::string_view(argument).substr(0, argument.find('='));
        const bool takes_pattern = flag == "--rename" || flag == "--replace";
        if (!is_pattern && !takes_pattern) std::ranges::replace(argument, '\\', '/');
        is_pattern = takes_pattern && flag == argument;
    }
    return arguments;
}

const std::atomic<bool>* InterruptGuard::flag() {
    return &interrupted;
}

#ifndef __EMSCRIPTEN__

void out_of_memory() {
    print_message(
        "inlay: error: out of memory; use fewer --threads, or split the sprites among several "
        "atlases\n");
    std::_Exit(static_cast<int>(Exit::failed));
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code absent;
    return std::filesystem::equivalent(a, b, absent);
}

#endif

}  // namespace inlay::cli
