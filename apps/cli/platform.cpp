#include "platform.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string_view>

#include <unistd.h>

#include "console.hpp"

namespace inlay::cli {
namespace {

constexpr std::array interrupts = {SIGINT, SIGTERM, SIGHUP};

std::atomic<bool> interrupted = false;
std::atomic<int> caught_signal = 0;

void catch_signal(int signal) {
    caught_signal = signal;
    interrupted = true;
}

/// A signal that the parent chose to ignore, as `nohup` does, stays ignored.
void handle_interrupts(void (*handler)(int)) {
    for (const int signal : interrupts) {
        if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

[[noreturn]] void out_of_memory() {
    std::fputs(
        "inlay: error: out of memory; use fewer --threads, or split the sprites among several "
        "atlases\n",
        stderr);
    std::_Exit(static_cast<int>(Exit::failed));
}

}  // namespace

void prepare_process() {
    std::set_new_handler(out_of_memory);
    std::signal(SIGXFSZ, SIG_IGN);
}

std::vector<std::string> arguments_in(int argc, char** argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

std::filesystem::path program_file() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::filesystem::path user_cache_folder() {
    const char* chosen = std::getenv("XDG_CACHE_HOME");
    if (chosen != nullptr && chosen[0] == '/') return chosen;
    const char* home = std::getenv("HOME");
    return home != nullptr && home[0] == '/' ? std::filesystem::path(home) / ".cache" : "";
}

bool has_terminal() {
    const char* kind = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

InterruptShield::InterruptShield() {
    handle_interrupts(catch_signal);
}

InterruptShield::~InterruptShield() {
    handle_interrupts(SIG_DFL);
}

const std::atomic<bool>* InterruptShield::flag() {
    return &interrupted;
}

void resume_interrupt() {
    if (interrupted) std::raise(caught_signal);
}

}  // namespace inlay::cli
