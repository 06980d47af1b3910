#pragma once

#include <cstddef>
#include <cstdint>

#include <inlay/executor.hpp>

namespace inlay::detail::spatial {

/// One of `count` shares of an index's items.
struct Part {
    std::size_t number = 0;
    std::size_t count = 1;

    /// Its share of `total` things is from `begin` up to `end`.
    [[nodiscard]] std::size_t begin(std::size_t total) const { return boundary(number, total); }
    [[nodiscard]] std::size_t end(std::size_t total) const { return boundary(number + 1, total); }

private:
    [[nodiscard]] std::size_t boundary(std::uint64_t parts, std::size_t total) const {
        return static_cast<std::size_t>(parts * total / count);
    }
};

/// Below this many items, waking a thread and filling its cache cost more than it can save.
inline constexpr std::size_t fewest_items_for_threads = 32768;

/// The executor, or null if this thread would be done as soon on its own.
inline Executor* if_threads_pay(Executor* executor, std::size_t items) {
    const bool pay =
        executor != nullptr && items >= fewest_items_for_threads && executor->thread_count() > 1;
    return pay ? executor : nullptr;
}

}  // namespace inlay::detail::spatial
