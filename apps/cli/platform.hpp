#pragma once

// All that the command-line tool knows about the operating system.

#include <atomic>
#include <filesystem>
#include <string>
#include <vector>

namespace inlay::cli {

/// Makes running out of memory or past a file size limit an error message instead of a crash.
void prepare_process();

/// As UTF-8, without the program's own name.
std::vector<std::string> arguments_in(int argc, char** argv);

/// Both are empty if they cannot be found.
std::filesystem::path program_file();
std::filesystem::path user_cache_folder();

/// Whether standard error is a terminal that can redraw a line.
bool has_terminal();

/// While one exists, Ctrl-C and its kin set a flag instead of ending the process.
class InterruptShield {
public:
    InterruptShield();
    InterruptShield(const InterruptShield&) = delete;
    InterruptShield& operator=(const InterruptShield&) = delete;
    ~InterruptShield();

    [[nodiscard]] static const std::atomic<bool>* flag();
};

/// If a shield caught a signal, ends the process by it, so that a calling script stops too.
void resume_interrupt();

}  // namespace inlay::cli
