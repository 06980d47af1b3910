#pragma once

// All that the command-line tool knows about the operating system.

#include <atomic>
#include <filesystem>
#include <string>
#include <vector>

namespace inlay::cli {

/// Makes running out of memory or past a file size limit an error message instead of a crash.
void prepare_process();

/// Says so, and ends the process.
[[noreturn]] void out_of_memory();

/// As UTF-8, without the program's own name.
std::vector<std::string> arguments_in(int argc, char** argv);

/// Whether standard error is a terminal that can redraw a line.
bool has_terminal();

/// False if either is missing.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

inline bool is_present(const std::filesystem::path& file) {
    return is_same_file(file, file);
}

/// While one exists, Ctrl-C and the other signals to stop say that nothing was changed, and then
/// end the process at once.
class InterruptNotice {
public:
    /// `erases_line` is for where a progress bar may be on it.
    explicit InterruptNotice(bool erases_line);
    InterruptNotice(const InterruptNotice&) = delete;
    InterruptNotice& operator=(const InterruptNotice&) = delete;
    ~InterruptNotice();
};

/// While one exists, Ctrl-C and the other signals to stop set a flag instead of ending the process.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

    [[nodiscard]] static const std::atomic<bool>* flag();
};

/// If a guard caught a signal, ends the process by it, so that a calling script stops too.
void resume_interrupt();

}  // namespace inlay::cli
