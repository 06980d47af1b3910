#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include <inlay/spatial_queries.hpp>

namespace inlay::detail::spatial {

/// Keeps the nearest of the neighbours that it is offered, as many as fit the caller's span.
class Ranking {
public:
    /// Orders by distance and then by id. Numbers that are not negative order as their bits do, and
    /// a double has instructions for `min` and `max`.
    using Key = double;

    static Key to_key(Neighbor neighbor) {
        const std::uint64_t distance = std::bit_cast<std::uint32_t>(neighbor.distance);
        return std::bit_cast<Key>(((distance << 32U) | neighbor.id) + not_denormal);
    }

    explicit Ranking(std::span<Neighbor> best) : best_(best) { clear(); }

    void clear() {
        few_.fill(std::numeric_limits<Key>::infinity());
        offered_ = 0;
    }

    [[nodiscard]] std::size_t wanted() const { return best_.size(); }
    [[nodiscard]] bool full() const { return offered_ >= wanted(); }

    /// Only when full.
    [[nodiscard]] float farthest() const {
        return (wants_few() ? from_key(few_[wanted() - 1]) : best_.front()).distance;
    }

    void offer(std::span<const Key> keys) {
        if (wanted() == 1) return sift<1>(keys);
        if (wanted() <= 4) return sift<4>(keys);
        if (wanted() <= 8) return sift<8>(keys);
        if (wants_few()) return sift<most_in_few>(keys);
        for (const Key key : keys) offer_to_heap(key);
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
    static constexpr std::size_t most_in_few = 16;
    /// Games often have the processor treat denormals as zero.
    static constexpr std::uint64_t not_denormal = std::uint64_t{1} << 52U;

    static Neighbor from_key(Key key) {
        const std::uint64_t bits = std::bit_cast<std::uint64_t>(key) - not_denormal;
        return {static_cast<Id>(bits),
                std::bit_cast<float>(static_cast<std::uint32_t>(bits >> 32U))};
    }

    [[nodiscard]] bool wants_few() const { return wanted() <= most_in_few; }

    /// Takes more steps than a heap, but stays in registers and has no branch that depends on a
    /// key.
    template <std::size_t Count>
    void sift(std::span<const Key> keys) {
        std::array<Key, Count> kept{};
        std::copy_n(few_.begin(), Count, kept.begin());
        for (const Key key : keys) {
            for (std::size_t i = Count - 1; i > 0; --i) {
                kept[i] = std::min(kept[i], std::max(key, kept[i - 1]));
            }
            kept[0] = std::min(key, kept[0]);
        }
        std::ranges::copy(kept, few_.begin());
        offered_ += keys.size();
    }

    void offer_to_heap(Key key) {
        if (!full()) {
            best_[offered_] = from_key(key);
            std::ranges::push_heap(best_.first(offered_ + 1), {}, to_key);
        } else if (key < to_key(best_.front())) {
            std::ranges::pop_heap(best_, {}, to_key);
            best_.back() = from_key(key);
            std::ranges::push_heap(best_, {}, to_key);
        }
        ++offered_;
    }

    std::span<Neighbor> best_;
    std::array<Key, most_in_few> few_;
    std::size_t offered_ = 0;
};

}  // namespace inlay::detail::spatial
