#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "pack/search/side_ranks.hpp"

namespace inlay::detail {

/// The position that an index answers when no cell qualifies. It compares after every real one.
inline constexpr int no_position = std::numeric_limits<int>::max();

/// Finds the first cell of a sequence that suits a gap, by ANDing bitsets over the sequence.
/// The order can change cheaply, but memory is quadratic, so this is for short sequences.
class BitIndex {
public:
    explicit BitIndex(std::span<const Size> cells)
        : size_(cells.size()),
          present_((size_ + 63) / 64),
          widths_(cells, &Size::width),
          heights_(cells, &Size::height) {}

    /// The work of one look-up, in 64-bit words.
    [[nodiscard]] int depth() const { return static_cast<int>(present_.size()); }

    void restore() {
        std::ranges::fill(present_, ~Word{0});
        present_.back() >>= (64 * present_.size()) - size_;
        first_word_ = 0;
    }

    void remove(int position) {
        present_[word_of(position)] &= ~bit_of(position);
        while (first_word_ + 1 < present_.size() && present_[first_word_] == 0) ++first_word_;
    }

    /// Follows an exchange in the sequence: `a` was at `position_a`, and `b` at `position_b`.
    void exchange(int position_a, Size a, int position_b, Size b) {
        widths_.exchange(position_a, a.width, position_b, b.width);
        heights_.exchange(position_a, a.height, position_b, b.height);
    }

    [[nodiscard]] int first_within(Size space) const {
        const Word* narrow = widths_.within(space.width);
        const Word* low = heights_.within(space.height);
        return first([&](std::size_t word) { return narrow[word] & low[word]; });
    }

    [[nodiscard]] int first_as_wide(Size space) const {
        const Word* wide = widths_.exactly(space.width);
        const Word* low = heights_.within(space.height);
        return first([&](std::size_t word) { return wide[word] & low[word]; });
    }

    [[nodiscard]] int first_as_high(Size space) const {
        const Word* narrow = widths_.within(space.width);
        const Word* high = heights_.exactly(space.height);
        return first([&](std::size_t word) { return narrow[word] & high[word]; });
    }

    [[nodiscard]] int first_equal(Size space) const {
        const Word* wide = widths_.exactly(space.width);
        const Word* high = heights_.exactly(space.height);
        return first([&](std::size_t word) { return wide[word] & high[word]; });
    }

private:
    using Word = std::uint64_t;

    static std::size_t word_of(int position) { return static_cast<std::size_t>(position) / 64; }
    static Word bit_of(int position) { return Word{1} << (static_cast<unsigned>(position) % 64); }

    /// For each distinct length of one side, the cells that have it and those that have no more.
    class Side {
    public:
        Side(std::span<const Size> cells, int Size::* side)
            : ranks_(cells, side),
              words_((cells.size() + 63) / 64),
              exactly_(row(ranks_.count() + 1)) {
            for (int position = 0; const Size& cell : cells) {
                flip(exactly_, ranks_.within(cell.*side), position++);
            }
            within_ = exactly_;
            for (std::size_t at = words_; at < within_.size(); ++at) {
                within_[at] |= within_[at - words_];
            }
        }

        [[nodiscard]] const Word* within(int length) const {
            return &within_[row(ranks_.within(length))];
        }

        [[nodiscard]] const Word* exactly(int length) const {
            const int rank = ranks_.within(length);
            return &exactly_[row(ranks_.side(rank) == length ? rank : 0)];
        }

        void exchange(int position_a, int length_a, int position_b, int length_b) {
            const int rank_a = ranks_.within(length_a);
            const int rank_b = ranks_.within(length_b);
            for (const int position : {position_a, position_b}) {
                flip(exactly_, rank_a, position);
                flip(exactly_, rank_b, position);
                const std::size_t end = row(std::max(rank_a, rank_b));
                const std::size_t stride = words_;
                const Word bit = bit_of(position);
                for (std::size_t at = row(std::min(rank_a, rank_b)) + word_of(position); at < end;
                     at += stride) {
                    within_[at] ^= bit;
                }
            }
        }

    private:
        [[nodiscard]] std::size_t row(int rank) const {
            return static_cast<std::size_t>(rank) * words_;
        }
        void flip(std::vector<Word>& rows, int rank, int position) const {
            rows[row(rank) + word_of(position)] ^= bit_of(position);
        }

        SideRanks ranks_;
        std::size_t words_;
        std::vector<Word> exactly_;
        std::vector<Word> within_;
    };

    template <class Mask>
    [[nodiscard]] int first(const Mask& mask) const {
        for (std::size_t word = first_word_; word < present_.size(); ++word) {
            if (const Word found = present_[word] & mask(word); found != 0) {
                return static_cast<int>(64 * word) + std::countr_zero(found);
            }
        }
        return no_position;
    }

    std::size_t size_;
    std::vector<Word> present_;
    std::size_t first_word_ = 0;
    Side widths_;
    Side heights_;
};

}  // namespace inlay::detail
