#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>

#include <inlay/geometry.hpp>

namespace inlay::detail {

/// How good some pages are. Less is better: fewer pages, then less area, then squarer pages.
class Score {
public:
    void add(Size page) {
        const auto area = static_cast<std::uint64_t>(page.area());
        ++pages_;
        area_low_ += area;
        if (area_low_ < area) ++area_high_;
        long_sides_ += std::max(page.width, page.height);
    }

    friend auto operator<=>(const Score&, const Score&) = default;

private:
    std::size_t pages_ = 0;
    // Two words, as a few pages of the largest size overflow one.
    std::uint64_t area_high_ = 0;
    std::uint64_t area_low_ = 0;
    std::int64_t long_sides_ = 0;
};

}  // namespace inlay::detail
