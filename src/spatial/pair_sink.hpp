#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <inlay/spatial_queries.hpp>

namespace inlay::detail::spatial {

/// Which id of a pair is written as `a`.
enum class PairOrder { lower_first, guest_first, host_first };

/// Gives a vector that has had to grow the room for a busier frame than one of `count` pairs.
inline void add_headroom(std::vector<Pair>& pairs, std::size_t count) {
    pairs.reserve(count + (count / 2) + 256);
}

/// Replaces the pairs in a vector, through a small buffer, which is written without checks.
class PairSink {
public:
    static constexpr std::size_t capacity = 1024;

    explicit PairSink(std::vector<Pair>& pairs)
        : pairs_(&pairs), first_capacity_(pairs.capacity()) {
        pairs.clear();
    }

    PairSink(const PairSink&) = delete;
    PairSink& operator=(const PairSink&) = delete;

    /// Space for `count` pairs, up to `capacity`. Say afterwards where those `written` end.
    Pair* room(std::size_t count) {
        if (end_ > buffer_.data() + (capacity - count)) flush();
        return end_;
    }
    void written(Pair* end) { end_ = end; }

    void finish() {
        flush();
        if (pairs_->capacity() != first_capacity_ || first_capacity_ == 0)
            add_headroom(*pairs_, pairs_->size());
    }

private:
    void flush() {
        pairs_->insert(pairs_->end(), buffer_.data(), end_);
        end_ = buffer_.data();
    }

    std::vector<Pair>* pairs_;
    std::size_t first_capacity_;
    std::array<Pair, capacity> buffer_;
    Pair* end_ = buffer_.data();
};

}  // namespace inlay::detail::spatial
