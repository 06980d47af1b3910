#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

namespace inlay::detail::spatial {

/// Stands between the changes to an index and its queries. It lets the first query do the work
/// that changes have left pending, and it refuses a change made from inside a visitor.
class Gate {
public:
    /// Marks the index as being read while it lives.
    class Reading {
    public:
        explicit Reading(Gate& gate) {
            // Threads have their stacks at different addresses, so they seldom share a mark.
            const auto page = std::uint64_t{reinterpret_cast<std::uintptr_t>(this)} >> 16U;
            std::atomic<bool>& mark = gate.marks_[(page * 0x9E3779B97F4A7C15U) >> 60U].set;
            if (mark.load(std::memory_order_relaxed)) return;
            mark.store(true, std::memory_order_relaxed);
            own_mark_ = &mark;
        }
        Reading(const Reading&) = delete;
        Reading& operator=(const Reading&) = delete;
        ~Reading() {
            if (own_mark_ != nullptr) own_mark_->store(false, std::memory_order_relaxed);
        }

    private:
        std::atomic<bool>* own_mark_ = nullptr;
    };

    /// Calls `work` first if there has been a change since it was last called. Safe from any
    /// thread.
    template <class Work>
    [[nodiscard]] Reading read(const Work& work) {
        if (state_.load(std::memory_order_acquire) != State::settled) [[unlikely]]
            settle(work);
        return Reading(*this);
    }

    /// Keeps changes out, but leaves the work pending.
    [[nodiscard]] Reading hold() {
        if (changing()) state_.store(State::pending, std::memory_order_relaxed);
        return Reading(*this);
    }

    /// False while the index is being read.
    [[nodiscard]] bool begin_change() {
        if (changing()) return true;
        const auto is_set = [](const Mark& mark) {
            return mark.set.load(std::memory_order_relaxed);
        };
        if (std::ranges::any_of(marks_, is_set)) return false;
        state_.store(State::changing, std::memory_order_relaxed);
        return true;
    }

private:
    enum class State { changing, pending, settled };

    [[nodiscard]] bool changing() const {
        return state_.load(std::memory_order_relaxed) == State::changing;
    }

    template <class Work>
    void settle(const Work& work) {
        const std::lock_guard lock(settling_);
        if (state_.load(std::memory_order_relaxed) == State::settled) return;
        work();
        state_.store(State::settled, std::memory_order_release);
    }

    /// A count would cost every query two locked instructions. A mark is exact with one reader, and
    /// with several no change is allowed anyway.
    struct alignas(64) Mark {
        std::atomic<bool> set = false;
    };

    std::array<Mark, 16> marks_;
    std::atomic<State> state_ = State::settled;
    std::mutex settling_;
};

}  // namespace inlay::detail::spatial
