#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

#include "pack/search/bit_index.hpp"
#include "pack/search/side_ranks.hpp"

namespace inlay::detail {

/// Answers as `BitIndex` does, in logarithmic time and linear memory, for sequences of any length.
/// The price is a fixed order: tallest first, and widest first among equals.
class TreeIndex {
public:
    explicit TreeIndex(std::span<const Size> cells)
        : by_height_(cells, &Size::height, &Size::width),
          by_width_(cells, &Size::width, &Size::height) {}

    /// The work of one look-up, in tree levels.
    [[nodiscard]] int depth() const { return by_height_.depth(); }

    void restore() {
        by_height_.restore();
        by_width_.restore();
    }

    void remove(int position) {
        by_height_.remove(position);
        by_width_.remove(position);
    }

    [[nodiscard]] int first_within(Size space) const {
        return by_height_.first_within(space.height, space.width);
    }
    [[nodiscard]] int first_as_wide(Size space) const {
        return by_width_.first_of(space.width, 0, space.height);
    }
    [[nodiscard]] int first_as_high(Size space) const {
        return by_height_.first_of(space.height, 0, space.width);
    }
    [[nodiscard]] int first_equal(Size space) const {
        return by_width_.first_of(space.width, space.height, space.height);
    }

private:
    /// The cells by falling major side, under a tree that holds the least minor side of each range.
    class Ranking {
    public:
        Ranking(std::span<const Size> cells, int Size::* major, int Size::* minor)
            : ranks_(cells, major),
              starts_(static_cast<std::size_t>(ranks_.count()) + 1),
              leaf_of_(cells.size()),
              positions_(cells.size()),
              leaves_(std::bit_ceil(cells.size() + 1)),
              full_(2 * leaves_, absent) {
            for (const Size& cell : cells) ++starts_[ranks_.within(cell.*major)];
            std::exclusive_scan(starts_.rbegin(), starts_.rend(), starts_.rbegin(), 0);
            std::vector<int> next = starts_;
            for (int position = 0; const Size& cell : cells) {
                const int leaf = next[ranks_.within(cell.*major)]++;
                leaf_of_[position] = leaf;
                positions_[leaf] = position++;
                full_[leaves_ + leaf] = cell.*minor;
            }
            for (std::size_t node = leaves_ - 1; node > 0; --node) {
                full_[node] = std::min(full_[2 * node], full_[(2 * node) + 1]);
            }
        }

        [[nodiscard]] int depth() const { return std::countr_zero(leaves_); }

        void restore() { least_ = full_; }

        void remove(int position) {
            int least = absent;
            for (std::size_t node = leaves_ + leaf_of_[position]; least_[node] != least;
                 node /= 2) {
                least_[node] = least;
                if (node == 1) break;
                least = std::min(least, least_[node ^ 1U]);
            }
        }

        [[nodiscard]] int first_within(int major, int max_minor) const {
            const int leaf = first_leaf(starts_[ranks_.within(major)], starts_[0], max_minor);
            return leaf < starts_[0] ? positions_[leaf] : no_position;
        }

        /// The first cell of exactly this major side whose minor side is in the range.
        [[nodiscard]] int first_of(int major, int min_minor, int max_minor) const {
            const int rank = ranks_.within(major);
            if (rank == 0 || ranks_.side(rank) != major) return no_position;
            const int end = starts_[rank - 1];
            const int leaf = first_leaf(starts_[rank], end, max_minor);
            return leaf < end && least_[leaves_ + leaf] >= min_minor ? positions_[leaf]
                                                                     : no_position;
        }

    private:
        static constexpr int absent = std::numeric_limits<int>::max();

        /// Returns `end` or more if no leaf in the range qualifies.
        [[nodiscard]] int first_leaf(int begin, int end, int max_minor) const {
            std::size_t node = leaves_ + begin;
            for (int covered = begin, span = 1; least_[node] > max_minor;) {
                covered += span;
                if (covered >= end) return end;
                const int climb = std::countr_zero(++node);
                node >>= climb;
                span <<= climb;
            }
            while (node < leaves_) node = (2 * node) + (least_[2 * node] > max_minor ? 1 : 0);
            return static_cast<int>(node - leaves_);
        }

        SideRanks ranks_;
        /// The first leaf of each rank. Rank 0 starts past the last cell.
        std::vector<int> starts_;
        std::vector<int> leaf_of_;
        std::vector<int> positions_;
        std::size_t leaves_;
        std::vector<int> full_;
        std::vector<int> least_;
    };

    Ranking by_height_;
    Ranking by_width_;
};

}  // namespace inlay::detail
