#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "spatial/hash/grid.hpp"
#include "spatial/threading.hpp"
#include "spatial/tuned/lanes.hpp"
#include "spatial/tuned/nearest_probe.hpp"
#include "spatial/tuned/ray_probe.hpp"

INLAY_SIMD_BEGIN
namespace inlay::detail::spatial::INLAY_SIMD_PATH {

/// The boxes of a block that are not continuations in a row with this top.
inline unsigned beginning_in_row(const Block& block, std::size_t across, float top) {
    return bits(F32x8::all(top) <= load(block.min[across]));
}

/// Calls `function(layer, row, first, end)` for the blocks of each row that fall to this part.
template <class Function>
void for_each_row(const Grid& grid, Part part, const Function& function) {
    const auto first = static_cast<std::uint32_t>(part.begin(grid.block_count()));
    const auto end = static_cast<std::uint32_t>(part.end(grid.block_count()));
    for (const Layer& layer : grid.layers) {
        const Row* row = &grid.rows[layer.first_row];
        const Row* const last = row + layer.row_count;
        row += count_before(row + 1, layer.row_count,
                            [&](Row next) { return next.first_block <= first; });
        for (; row < last && row->first_block < end; ++row) {
            function(layer, row, std::max(first, row->first_block),
                     std::min(end, row[1].first_block));
        }
    }
}

/// The ways through a grid. Each meets an item once, save the ray's, to which it does not matter.
class GridWalks {
public:
    explicit GridWalks(const Grid& grid) : grid_(grid) {}

    /// Calls `collect(block, mask)` with the items that overlap `box`, until it returns false.
    template <class Collect>
    bool overlapping(Box box, Collect& collect) const {
        for (const Layer& layer : grid_.layers) {
            if (!overlapping(layer, box, collect)) return false;
        }
        return true;
    }

    template <class Collect>
    bool overlapping(const Layer& layer, Box box, Collect& collect) const {
        const auto lanes = BlockLanes::all(box);
        const std::size_t across = layer.across();
        const float start = coordinate(box.min, layer.along);
        const float stop = coordinate(box.max, layer.along);
        const float bottom = coordinate(box.max, across);

        const Row* row = grid_.row_at(layer, coordinate(box.min, across));
        for (float top = -infinity; top <= bottom; top = (++row)->top) {
            const std::uint32_t end = row[1].first_block;
            for (auto block = first_reaching(row, start);
                 block < end && grid_.starts[block] <= stop; ++block) {
                const Block& boxes = grid_.blocks[block];
                if (!collect(block,
                             lanes.overlapping(boxes) & beginning_in_row(boxes, across, top)))
                    return false;
            }
        }
        return true;
    }

    template <class Collect>
    void list(Part part, Collect& collect) const {
        for_each_row(
            grid_, part,
            [&](const Layer& layer, const Row* row, std::uint32_t block, std::uint32_t end) {
                for (; block < end; ++block) {
                    const Block& boxes = grid_.blocks[block];
                    collect(block,
                            occupied(boxes) & beginning_in_row(boxes, layer.across(), row->top));
                }
            });
    }

    void follow(RayProbe& ray) const {
        for (const Layer& layer : grid_.layers) follow(layer, ray);
    }

    std::size_t surround(NearestProbe& probe) const {
        if (grid_.layers.empty()) return 0;
        const Start start = start_at(grid_.layers.front(), probe.point());
        return probe.run(guess_limit(start, probe.wanted()), [&] {
            surround(start, probe);
            for (const Layer& layer : std::span(grid_.layers).subspan(1)) {
                surround(start_at(layer, probe.point()), probe);
            }
        });
    }

private:
    /// The first block of the row whose entry in `bounds` is `position` or more, or the row's end.
    static std::uint32_t first_at(const std::vector<float>& bounds, const Row* row,
                                  float position) {
        const float* const values = bounds.data();
        std::uint32_t first = row->first_block;
        std::uint32_t count = row[1].first_block - first;
        while (count > Grid::overrun) {
            const std::uint32_t half = count / 2;
            first = values[first + half - 1] < position ? first + half : first;
            count -= half;
        }
        std::uint64_t before = 0;
        for (std::uint32_t i = 0; i < Grid::overrun; i += block_size) {
            before |= std::uint64_t{bits(F32x8::load(values + first + i) < F32x8::all(position))}
                      << i;
        }
        return first + std::min<std::uint32_t>(std::countr_one(before), count);
    }

    [[nodiscard]] std::uint32_t first_reaching(const Row* row, float position) const {
        return first_at(grid_.reaches, row, position);
    }

    void follow(const Layer& layer, RayProbe& ray) const {
        const std::size_t across = layer.across();
        const double from = coordinate(ray.from(), across);
        const double pace = 1 / (coordinate(ray.to(), across) - from);
        const Row* row = grid_.row_at(layer, coordinate(ray.from(), across));
        const Row* const last = grid_.row_at(layer, coordinate(ray.to(), across));
        const std::ptrdiff_t step = last < row ? -1 : 1;

        for (double enter = 0; enter <= ray.last_fraction(); row += step) {
            if (row == last) return follow_row(layer, row, enter, 1, ray);
            const double leave = (row[step > 0 ? 1 : 0].top - from) * pace;
            follow_row(layer, row, enter, leave, ray);
            enter = leave;
        }
    }

    /// Scans the blocks that the ray passes from one fraction to another.
    void follow_row(const Layer& layer, const Row* row, double enter, double leave,
                    RayProbe& ray) const {
        const double from = coordinate(ray.from(), layer.along);
        const double length = coordinate(ray.to(), layer.along) - from;
        const double error = std::abs(from) * 0x1p-40;
        const auto position = [&](double fraction) { return from + (length * fraction); };
        const auto last_position = [&] {
            return position(std::min(leave, ray.last_fraction()) * (1 + 0x1p-40));
        };
        const double start = position(enter * (1 - 0x1p-40));

        if (length >= 0) {
            std::uint32_t block = first_reaching(row, saturated(start - error));
            while (block < row[1].first_block && grid_.starts[block] <= last_position() + error)
                ray.scan(block++);
        } else {
            const float first = saturated(start + error);
            std::uint32_t end = first_at(grid_.starts, row, first);
            while (end < row[1].first_block && grid_.starts[end] == first) ++end;
            while (end > row->first_block && grid_.reaches[end - 1] >= last_position() - error)
                ray.scan(--end);
        }
    }

    /// Where a search for the nearest begins in a layer.
    struct Start {
        const Layer* layer;
        const Row* row;
        std::uint32_t block;
    };

    [[nodiscard]] Start start_at(const Layer& layer, Vec2 point) const {
        const Row* const row = grid_.row_at(layer, coordinate(point, layer.across()));
        return {&layer, row, first_reaching(row, coordinate(point, layer.along))};
    }

    /// From how closely the blocks follow one another there.
    [[nodiscard]] float guess_limit(Start start, std::size_t wanted) const {
        const std::uint32_t first = std::max(start.block, start.row->first_block + 1) - 1;
        const std::uint32_t end = std::min(first + 4, start.row[1].first_block);
        if (end <= first + 1) return infinity;
        const float length = grid_.starts[end - 1] - grid_.starts[first];
        const auto items = static_cast<float>((end - 1 - first) * block_size);
        return likely_limit(wanted, length * start.layer->row_height / items);
    }

    /// Selects the boxes that lie wholly from `top` up to `bottom`.
    struct Band {
        std::size_t across;
        float top;
        float bottom;

        [[nodiscard]] unsigned within(const Block& block) const {
            return bits((F32x8::all(top) <= load(block.min[across])) &
                        (load(block.max[across]) < F32x8::all(bottom)));
        }
    };

    /// Goes outward row by row, always to the nearer side.
    void surround(Start start, NearestProbe& probe) const {
        const Layer& layer = *start.layer;
        const std::size_t across = layer.across();
        const float level = coordinate(probe.point(), across);
        const float position = coordinate(probe.point(), layer.along);
        const Row* const first = &grid_.rows[layer.first_row];
        const Row* const last = first + layer.row_count - 1;

        const Row* low = start.row;
        const Row* high = start.row;
        const Row* row = start.row;
        float gap = 0;
        // A box is met in the row nearest to the start, and passed over in the others.
        Band band{across, -infinity, infinity};
        for (std::uint32_t block = start.block;; block = first_reaching(row, position)) {
            surround_in_row(row, block, position, gap * gap, band, probe);
            if (low == first && high == last) return;

            const float gap_below = level - low->top;
            const float gap_above = high[1].top - level;
            const bool downward = low != first && (high == last || gap_below < gap_above);
            gap = downward ? gap_below : gap_above;
            if (gap * gap > probe.limit()) return;
            band =
                downward ? Band{across, -infinity, low->top} : Band{across, high[1].top, infinity};
            row = downward ? --low : ++high;
        }
    }

    void surround_in_row(const Row* row, std::uint32_t middle, float position, float gap_squared,
                         Band band, NearestProbe& probe) const {
        const auto in_range = [&](float offset) {
            const float distance = std::max(offset, 0.0F);
            return (distance * distance) + gap_squared <= probe.limit();
        };
        for (auto block = middle;
             block < row[1].first_block && in_range(grid_.starts[block] - position); ++block) {
            probe.scan(block, band.within(grid_.blocks[block]));
        }
        for (auto end = middle;
             end > row->first_block && in_range(position - grid_.reaches[end - 1]); --end) {
            probe.scan(end - 1, band.within(grid_.blocks[end - 1]));
        }
    }

    const Grid& grid_;
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
