// On Windows and in Node one handler takes every Ctrl-C, and flags tell it what to do.

#include "platform.hpp"
#include "platform_common.hpp"

namespace inlay::cli {

InterruptNotice::InterruptNotice(bool erases_line) {
    notice_erases_line = erases_line;
    gives_notice = true;
}

InterruptNotice::~InterruptNotice() {
    gives_notice = false;
}

InterruptGuard::InterruptGuard() {
    is_guarded = true;
}

InterruptGuard::~InterruptGuard() {
    is_guarded = false;
}

}  // namespace inlay::cli
