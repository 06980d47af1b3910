#pragma once

// All that the command-line tool knows about the operating system.

#include <atomic>

namespace inlay::cli {

/// Makes running out of memory or past a file size limit an error message instead of a crash.
void prepare_process();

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
