// The npm package's command. It runs on a worker, so that Node's main thread is free to take
// signals. web/src/command has the other side.

#include <algorithm>
#include <mutex>
#include <new>
#include <utility>

#include <emscripten/em_macros.h>

#include <inlay/files.hpp>

#include "platform.hpp"
#include "platform_common.hpp"

extern "C" {
bool host_is_windows();
bool host_has_terminal();
[[noreturn]] void host_exit(int status);
bool host_is_same_file(const char* a, const char* b);
}

namespace inlay::cli {

/// Returns whether the process should end at once. Otherwise it ends by the signal after `main`.
extern "C" EMSCRIPTEN_KEEPALIVE bool inlay_interrupt() {
    const bool is_first = !interrupted.exchange(true);
    if (is_guarded) return false;
    if (gives_notice && is_first) print_message(interrupt_notice());
    return true;
}

void out_of_memory() {
    // Other threads may run out too.
    static std::mutex only_one;
    only_one.lock();
    print_message(
        "inlay: error: out of memory, as WebAssembly has at most 4 GB; use a native build of "
        "Inlay, or split the sprites among several atlases\n");
    host_exit(static_cast<int>(Exit::failed));
}

void prepare_process() {
    std::set_new_handler(out_of_memory);
}

std::vector<std::string> arguments_in(int argc, char** argv) {
    std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
    return host_is_windows() ? with_forward_slashes(std::move(arguments)) : arguments;
}

bool has_terminal() {
    return host_has_terminal();
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    return host_is_same_file(utf8_of(a).c_str(), utf8_of(b).c_str());
}

void resume_interrupt() {}

}  // namespace inlay::cli
