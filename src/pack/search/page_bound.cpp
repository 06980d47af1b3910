// Area alone is a weak bound: two cells each just over half a room each way cannot share one. Dual
// feasible functions (Fekete and Schepers, 2004) restate each side as a share of the room's so that
// whatever fitted side by side still does. The restated areas then give a bound too.

#include "pack/search/page_bound.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace inlay::detail {
namespace {

constexpr std::size_t roundings = 4;
constexpr std::size_t cut_offs = 8;
using Shares = std::array<double, roundings + cut_offs>;

Shares shares_of(std::int64_t side, std::int64_t room) {
    const double share = static_cast<double>(side) / static_cast<double>(room);
    Shares shares{};
    // Rounded down to (k + 1)ths, each of which then counts as a kth.
    for (std::int64_t k = 1; k <= std::int64_t{roundings}; ++k) {
        const std::int64_t parts = (k + 1) * side / room;
        shares[k - 1] = (k + 1) * side % room == 0
                            ? share
                            : static_cast<double>(parts) / static_cast<double>(k);
    }
    // Sides under a cut-off count as nothing, so those that leave room only for them count as all.
    for (std::int64_t step = 0; step < std::int64_t{cut_offs}; ++step) {
        const std::int64_t cut_off = room * step / (2 * std::int64_t{cut_offs});
        if (side >= cut_off) shares[roundings + step] = side > room - cut_off ? 1 : share;
    }
    return shares;
}

}  // namespace

std::size_t least_pages(std::span<const Lot> lots, Size room, bool may_turn) {
    std::array<Shares, std::tuple_size_v<Shares>> sums{};
    for (const Lot& lot : lots) {
        const Size turned = lot.cell.transposed();
        const Size one_way = lot.cell.fits_in(room) ? lot.cell : turned;
        const Size other_way =
            may_turn && !lot.stays_upright && turned.fits_in(room) ? turned : one_way;
        const std::array widths = {shares_of(one_way.width, room.width),
                                   shares_of(other_way.width, room.width)};
        const std::array heights = {shares_of(one_way.height, room.height),
                                    shares_of(other_way.height, room.height)};
        for (std::size_t across = 0; across < sums.size(); ++across) {
            for (std::size_t down = 0; down < sums.size(); ++down) {
                sums[across][down] += lot.count * std::min(widths[0][across] * heights[0][down],
                                                           widths[1][across] * heights[1][down]);
            }
        }
    }
    double most = 0;
    for (const Shares& row : sums) most = std::max(most, std::ranges::max(row));
    // Rounding errors must not push a whole number up to the next.
    return static_cast<std::size_t>(std::ceil(most * (1 - 1e-9)));
}

}  // namespace inlay::detail
