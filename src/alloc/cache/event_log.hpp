#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <inlay/atlas_cache.hpp>

namespace inlay::detail::alloc {

/// The events that the renderer has yet to see.
class EventLog {
public:
    /// Returns its number.
    std::uint64_t add(const CacheEvent& event) {
        waiting_.emplace_back(event);
        return first_waiting_ + waiting_.size() - 1;
    }

    /// Takes an event back. False if the renderer has already seen it.
    bool withdraw(std::uint64_t number) {
        if (number < first_waiting_) return false;
        waiting_[number - first_waiting_].reset();
        return true;
    }

    std::span<const CacheEvent> drain() {
        drained_.clear();
        for (const std::optional<CacheEvent>& event : waiting_) {
            if (event) drained_.push_back(*event);
        }
        first_waiting_ += waiting_.size();
        waiting_.clear();
        return drained_;
    }

private:
    std::vector<std::optional<CacheEvent>> waiting_;
    std::uint64_t first_waiting_ = 0;
    std::vector<CacheEvent> drained_;
};

}  // namespace inlay::detail::alloc
