#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <inlay/spatial_queries.hpp>

namespace inlay::detail::spatial {

/// Keeps the nearest of the neighbours that it is offered, as many as fit the caller's span.
class Ranking {
public:
    explicit Ranking(std::span<Neighbor> best) : best_(best) { clear(); }

    void clear() {
        few_.fill(~Key{0});
        offered_ = 0;
    }

    [[nodiscard]] std::size_t wanted() const { return best_.size(); }
    [[nodiscard]] bool full() const { return offered_ >= wanted(); }

    /// Only when full.
    [[nodiscard]] float farthest() const {
        return (wants_few() ? from_key(few_[wanted() - 1]) : best_.front()).distance;
    }

    void offer(Neighbor neighbor) {
        if (wants_few()) {
            sift_through_few(to_key(neighbor));
        } else if (!full()) {
            best_[offered_] = neighbor;
            std::ranges::push_heap(best_.first(offered_ + 1), {}, to_key);
        } else if (to_key(neighbor) < to_key(best_.front())) {
            std::ranges::pop_heap(best_, {}, to_key);
            best_.back() = neighbor;
            std::ranges::push_heap(best_, {}, to_key);
        }
        ++offered_;
    }

    /// Leaves them in order at the start of the span, and returns how many there are.
    std::size_t finish() {
        const std::size_t count = std::min(offered_, wanted());
        if (wants_few()) {
            for (std::size_t i = 0; i < count; ++i) best_[i] = from_key(few_[i]);
        } else {
            std::ranges::sort_heap(best_.first(count), {}, to_key);
        }
        return count;
    }

private:
    /// Orders by distance and then by id: floats that are not negative order as their bits do.
    using Key = std::uint64_t;

    static Key to_key(Neighbor neighbor) {
        return (Key{std::bit_cast<std::uint32_t>(neighbor.distance)} << 32U) | neighbor.id;
    }
    static Neighbor from_key(Key key) {
        return {static_cast<Id>(key), std::bit_cast<float>(static_cast<std::uint32_t>(key >> 32U))};
    }

    [[nodiscard]] bool wants_few() const { return wanted() <= few_.size(); }

    /// Takes more steps than a heap, but no branch that depends on the key.
    void sift_through_few(Key key) {
        for (Key& kept : std::span(few_).first(wanted())) {
            const Key nearer = std::min(kept, key);
            key ^= kept ^ nearer;
            kept = nearer;
        }
    }

    std::span<Neighbor> best_;
    std::array<Key, 16> few_{};
    std::size_t offered_ = 0;
};

}  // namespace inlay::detail::spatial
