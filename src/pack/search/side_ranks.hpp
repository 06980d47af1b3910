#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <inlay/geometry.hpp>

namespace inlay::detail {

/// Numbers the distinct widths, or heights, of some cells from 1 up.
class SideRanks {
public:
    SideRanks(std::span<const Size> cells, int Size::* side) {
        int longest = 0;
        for (const Size& cell : cells) longest = std::max(longest, cell.*side);

        // A table beats a binary search unless it takes longer to fill than it will ever save.
        if (static_cast<std::size_t>(longest) <= 1024 + (64 * cells.size())) {
            table_.resize(static_cast<std::size_t>(longest) + 1);
            for (const Size& cell : cells) table_[cell.*side] = 1;
            for (int length = 1; length <= longest; ++length) {
                if (table_[length] != 0) sides_.push_back(length);
                table_[length] = count();
            }
        } else {
            for (const Size& cell : cells) sides_.push_back(cell.*side);
            std::ranges::sort(sides_);
            sides_.erase(std::ranges::unique(sides_).begin(), sides_.end());
        }
    }

    [[nodiscard]] int count() const { return static_cast<int>(sides_.size()) - 1; }

    /// The rank of the longest side within `length`, or 0 if all are longer.
    [[nodiscard]] int within(int length) const {
        if (!table_.empty()) return table_[std::min(length, sides_.back())];
        return static_cast<int>(std::ranges::upper_bound(sides_, length) - sides_.begin()) - 1;
    }

    [[nodiscard]] int side(int rank) const { return sides_[rank]; }

private:
    std::vector<int> sides_ = {0};
    std::vector<int> table_;
};

}  // namespace inlay::detail
