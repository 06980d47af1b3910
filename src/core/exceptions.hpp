#pragma once

// The library throws nothing of its own, and builds without exceptions. Where they are on, the
// standard library throws for a lack of memory or threads.

#include <exception>

namespace inlay::detail {

/// Runs `work`, and returns what it threw, if anything.
template <class Work>
std::exception_ptr thrown_by(const Work& work) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        work();
    } catch (...) {
        return std::current_exception();
    }
#else
    work();
#endif
    return nullptr;
}

}  // namespace inlay::detail
