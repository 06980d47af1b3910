#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <new>
#include <string_view>

#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

#include "platform.hpp"
#include "platform_common.hpp"

namespace inlay::cli {
namespace {

std::atomic<int> caught_signal = 0;

void catch_signal(int signal) {
    caught_signal = signal;
    interrupted = true;
}

void give_notice_and_stop(int signal) {
    // Another thread may have caught a second signal.
    if (interrupted.exchange(true)) return;
    const std::string_view notice = interrupt_notice();
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, notice.data(), notice.size());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// A signal that the parent chose to ignore, as `nohup` does, stays ignored.
void handle_interrupts(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

/// By default glibc grows and shrinks the heap in small steps, and it is faulted in 4 kB at a time.
/// That would be a fifth of a rebuild.
void reserve_heap() {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    constexpr int huge_page = 2 << 20;
    constexpr int reserve = 12 * huge_page;
    mallopt(M_TOP_PAD, 2 * huge_page);
    mallopt(M_TRIM_THRESHOLD, 2 * reserve);
    mallopt(M_MMAP_THRESHOLD, reserve + (2 * huge_page));
    // It stays in the heap when it is freed. A small run ends before the first huge page.
    auto* start = static_cast<char*>(std::aligned_alloc(huge_page, reserve));
    if (start != nullptr) madvise(start + huge_page, reserve - huge_page, MADV_HUGEPAGE);
    std::free(start);
    mallopt(M_MMAP_THRESHOLD, 4 * huge_page);
#endif
}

}  // namespace

void prepare_process() {
    std::set_new_handler(out_of_memory);
    std::signal(SIGXFSZ, SIG_IGN);
    reserve_heap();
}

std::vector<std::string> arguments_in(int argc, char** argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

bool has_terminal() {
    const char* kind = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

InterruptNotice::InterruptNotice(bool erases_line) {
    notice_erases_line = erases_line;
    handle_interrupts(give_notice_and_stop);
}

InterruptNotice::~InterruptNotice() {
    handle_interrupts(SIG_DFL);
}

InterruptGuard::InterruptGuard() {
    handle_interrupts(catch_signal);
}

InterruptGuard::~InterruptGuard() {
    handle_interrupts(SIG_DFL);
}

void resume_interrupt() {
    if (interrupted) std::raise(caught_signal);
}

}  // namespace inlay::cli
