#pragma once

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <span>
#include <tuple>
#include <vector>

#include <inlay/spatial_queries.hpp>

namespace inlay::detail::spatial {

/// Carries items from any number of threads to one. The lock is held only to add one or to swap.
class PostChannel {
public:
    explicit PostChannel(std::size_t capacity) : capacity_(capacity) {
        waiting_.reserve(capacity);
        taken_.reserve(capacity);
    }

    bool post(Item item) {
        const std::lock_guard lock(mutex_);
        if (waiting_.size() == capacity_) return false;
        waiting_.push_back(item);
        return true;
    }

    /// Empties the channel. The order does not depend on which thread came first.
    std::span<const Item> take_all() {
        taken_.clear();
        {
            const std::lock_guard lock(mutex_);
            waiting_.swap(taken_);
        }
        std::ranges::sort(taken_, {}, [](const Item& item) {
            return std::tuple(item.id, item.box.min.x, item.box.min.y, item.box.max.x,
                              item.box.max.y);
        });
        return taken_;
    }

    [[nodiscard]] std::size_t bytes() const { return 2 * capacity_ * sizeof(Item); }

private:
    std::size_t capacity_;
    std::mutex mutex_;
    std::vector<Item> waiting_;
    std::vector<Item> taken_;
};

}  // namespace inlay::detail::spatial
