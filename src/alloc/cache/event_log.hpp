#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <inlay/atlas_cache.hpp>

namespace inlay::detail::alloc {

/// The events that the renderer has not yet drained.
class EventLog {
public:
    /// Returns the event's number, for `cancel`.
    std::uint64_t add(const CacheEvent& event) {
        pending_.emplace_back(event);
        return first_pending_ + pending_.size() - 1;
    }

    /// False if the event has already been drained.
    bool cancel(std::uint64_t number) {
        if (number < first_pending_) return false;
        pending_[static_cast<std::size_t>(number - first_pending_)].reset();
        return true;
    }

    /// Leaves out each eviction of a key for which `is_cached(key)`.
    template <class IsCached>
    std::span<const CacheEvent> drain(const IsCached& is_cached) {
        drained_.clear();
        for (const std::optional<CacheEvent>& event : pending_) {
            if (event && !(event->kind == CacheEvent::Kind::evicted && is_cached(event->key)))
                drained_.push_back(*event);
        }
        first_pending_ += pending_.size();
        pending_.clear();
        return drained_;
    }

private:
    std::vector<std::optional<CacheEvent>> pending_;
    std::uint64_t first_pending_ = 0;
    std::vector<CacheEvent> drained_;
};

}  // namespace inlay::detail::alloc
