// A lower bound on the number of bins. Area alone is weak: two cells just over half a bin each way
// cannot share one. Dual feasible functions (Fekete and Schepers, 2004) rescale each side so that
// whatever fitted side by side still does, so the rescaled areas give a valid bound too.

#include "pack/search/lower_bound.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace inlay::detail {
namespace {

constexpr std::size_t roundings = 4;
constexpr std::size_t cut_offs = 8;
using ScaledSides = std::array<double, roundings + cut_offs>;

ScaledSides scale_side(std::int64_t side, std::int64_t bin) {
    const double fraction = static_cast<double>(side) / static_cast<double>(bin);
    ScaledSides scaled{};
    // Rounded down to (k + 1)ths, each of which then counts as a kth.
    for (std::int64_t k = 1; k <= std::int64_t{roundings}; ++k) {
        const std::int64_t parts = (k + 1) * side / bin;
        scaled[static_cast<std::size_t>(k - 1)] =
            (k + 1) * side % bin == 0 ? fraction
                                      : static_cast<double>(parts) / static_cast<double>(k);
    }
    // Sides below the cut-off become 0, and sides that leave space only for those become 1.
    for (std::int64_t step = 0; step < std::int64_t{cut_offs}; ++step) {
        const std::int64_t cut_off = bin * step / (2 * std::int64_t{cut_offs});
        if (side >= cut_off)
            scaled[static_cast<std::size_t>(roundings + step)] =
                side > bin - cut_off ? 1 : fraction;
    }
    return scaled;
}

}  // namespace

std::size_t page_count_lower_bound(std::span<const CellGroup> groups, Size bin, bool may_rotate) {
    std::array<ScaledSides, std::tuple_size_v<ScaledSides>> sums{};
    for (const CellGroup& group : groups) {
        const Size rotated = group.cell.transposed();
        const Size one_way = group.cell.fits_in(bin) ? group.cell : rotated;
        const Size other_way =
            may_rotate && !group.stays_upright && rotated.fits_in(bin) ? rotated : one_way;
        const std::array widths = {scale_side(one_way.width, bin.width),
                                   scale_side(other_way.width, bin.width)};
        const std::array heights = {scale_side(one_way.height, bin.height),
                                    scale_side(other_way.height, bin.height)};
        for (std::size_t across = 0; across < sums.size(); ++across) {
            for (std::size_t down = 0; down < sums.size(); ++down) {
                sums[across][down] += group.count * std::min(widths[0][across] * heights[0][down],
                                                             widths[1][across] * heights[1][down]);
            }
        }
    }
    double bound = 0;
    for (const ScaledSides& row : sums) bound = std::max(bound, std::ranges::max(row));
    // Rounding errors must not push a whole number up to the next.
    return static_cast<std::size_t>(std::ceil(bound * (1 - 1e-9)));
}

}  // namespace inlay::detail
