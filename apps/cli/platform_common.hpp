#pragma once

// What platform_posix.cpp, platform_windows.cpp and platform_node.cpp share.

#include <atomic>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "console.hpp"

namespace inlay::cli {

inline std::atomic<bool> interrupted = false;
inline std::atomic<bool> notice_erases_line = false;
/// interrupt_flags.cpp sets these. POSIX swaps its signal handlers instead.
inline std::atomic<bool> is_guarded = false;
inline std::atomic<bool> gives_notice = false;

/// It takes no lock and nothing from the heap, as it is for a signal handler.
inline std::string_view interrupt_notice() {
    constexpr std::string_view notice = "\r\x1B[Kinlay: error: interrupted; nothing was changed\n";
    return {notice.begin() + (notice_erases_line ? 0 : 4), notice.end()};
}

/// For Windows, where globs have backslashes as paths do. A regular expression keeps its own.
std::vector<std::string> with_forward_slashes(std::vector<std::string> arguments);

}  // namespace inlay::cli
