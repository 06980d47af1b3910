#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <inlay/spatial_queries.hpp>

namespace inlay::detail::spatial {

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

    /// Space for `count` pairs, up to `capacity`. All of it must be written.
    Pair* append(std::size_t count) {
        if (size_ + count > capacity) flush();
        size_ += count;
        return &buffer_[size_ - count];
    }

    void finish() {
        flush();
        if (pairs_->capacity() != first_capacity_ || first_capacity_ == 0)
            add_headroom(*pairs_, pairs_->size());
    }

private:
    void flush() {
        pairs_->insert(pairs_->end(), buffer_.data(), buffer_.data() + size_);
        size_ = 0;
    }

    std::vector<Pair>* pairs_;
    std::size_t first_capacity_;
    std::array<Pair, capacity> buffer_;
    std::size_t size_ = 0;
};

}  // namespace inlay::detail::spatial
