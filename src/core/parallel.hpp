#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include <inlay/executor.hpp>

namespace inlay::detail {

/// Calls `task(i)` for each i below `count`, on `executor` or, if that is null, right here.
inline void parallel_for(Executor* executor, std::size_t count, Task task) {
    if (executor != nullptr && count > 1) {
        executor->run(count, task);
        return;
    }
    for (std::size_t index = 0; index < count; ++index) task(index);
}

/// Calls `function(scratch, i)` for each i below `count`, with one `Scratch` for each thread.
template <class Scratch, class Function>
void parallel_for_with(Executor* executor, std::size_t count, const Function& function) {
    const int threads = executor != nullptr ? std::max(executor->thread_count(), 1) : 1;
    std::atomic<std::size_t> next = 0;
    parallel_for(executor, std::min(count, static_cast<std::size_t>(threads)), [&](std::size_t) {
        Scratch scratch;
        for (std::size_t index = next++; index < count; index = next++) function(scratch, index);
    });
}

}  // namespace inlay::detail
