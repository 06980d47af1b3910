#pragma once

// The grid behind SpatialHash is stored sorted, as chains of buckets miss the cache at every link.
//
//              along ->
//     row 0   [a c d f g h k l][m n p r . . . .]      A block holds eight boxes. A row's blocks
//     row 1   [b e g'i j o q s][t u . . . . . .]      follow one another, in order of where their
//     row 2   [s'v w . . . . .]                       boxes begin along the row.
//
// A box is stored in each row that it touches; after the first it is a *continuation* (g', s').
// Rows stand for cells on one axis, and the order within them for cells on the other. Neither takes
// memory where the plane is empty, and no two places in it are ever confused.
//
// Boxes too large for the rows go to a further *layer* with rows of its own. So do items inserted
// after a query, until there are enough of them to merge.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <inlay/spatial_queries.hpp>

#include "spatial/boxes.hpp"

namespace inlay::detail::spatial {

struct ItemSpan {
    const Id* ids = nullptr;
    const Box* boxes = nullptr;
    std::size_t size = 0;
};

struct Row {
    /// The lowest coordinate that is in the row; minus infinity for a layer's first.
    float top = 0;
    std::uint32_t first_block = 0;
};

/// The reach at the end of each sixteenth of a row. They stay in the cache when the rest does not.
struct alignas(64) Signposts {
    static constexpr std::uint32_t count = 16;
    std::array<float, count> reaches;

    static constexpr std::uint32_t blocks_apart(std::uint32_t row_blocks) {
        return (row_blocks / count) + 1;
    }
};

struct Layer {
    /// The axis along the rows.
    std::uint32_t along = 0;
    /// Its rows in the grid's. One more follows them, whose `top` is infinity.
    std::uint32_t first_row = 0;
    std::uint32_t row_count = 1;
    /// Rows are of one height from `origin` on, the outer two reaching to infinity. But where the
    /// items are few and far between the rows are *uneven*, and have to be searched.
    bool uneven = false;
    float origin = 0;
    float rows_per_unit = 1;
    /// 0 for a layer so small that it is one row, unsorted.
    float row_height = 0;
    /// The length of row that holds one box, where a typical box is.
    float column_width = 0;
    /// A box that is wider or taller is left for the next layer.
    Vec2 largest{infinity, infinity};
    /// The layers that were built together hold the hash's items from this one on.
    std::uint32_t first_item = 0;

    [[nodiscard]] bool is_unsorted() const { return row_height == 0; }
    [[nodiscard]] std::size_t across() const { return 1 - along; }

    [[nodiscard]] std::uint32_t even_row_at(float position) const {
        const float row = std::max((position - origin) * rows_per_unit, 0.0F);
        return static_cast<std::uint32_t>(std::min(row, static_cast<float>(row_count - 1)));
    }
};

/// How many of `values` come before the first for which `before` is false. No branch depends on it.
template <class T, class Predicate>
std::uint32_t count_before(const T* values, std::uint32_t count, const Predicate& before) {
    if (count == 0) return 0;
    std::uint32_t first = 0;
    while (count > 1) {
        const std::uint32_t half = count / 2;
        first = before(values[first + half - 1]) ? first + half : first;
        count -= half;
    }
    return first + (before(values[first]) ? 1 : 0);
}

struct Grid {
    std::vector<Layer> layers;
    std::vector<Row> rows;
    /// A buffer, with one element for each row.
    std::vector<Signposts> signposts;

    // These are buffers, with one element for each block or place.
    std::vector<Block> blocks;
    std::vector<Id> ids;
    /// Where the first box begins, of those in this block and the rest of its row.
    std::vector<float> starts;
    /// Where the last box ends, of those in this block and before it in its row.
    std::vector<float> reaches;

    /// `starts` and `reaches` go on for this many after the last block.
    static constexpr std::uint32_t overrun = 16;
    /// The other buffers go on for this many blocks.
    static constexpr std::uint32_t spare_blocks = 3;

    [[nodiscard]] Store store() const { return {blocks.data(), ids.data()}; }
    [[nodiscard]] std::uint32_t block_count() const {
        return rows.empty() ? 0 : rows.back().first_block;
    }

    [[nodiscard]] const Row* row_at(const Layer& layer, float position) const {
        const Row* first = &rows[layer.first_row];
        if (!layer.uneven) return first + layer.even_row_at(position);
        return first + count_before(first + 1, layer.row_count - 1,
                                    [&](Row row) { return row.top <= position; });
    }
};

}  // namespace inlay::detail::spatial
