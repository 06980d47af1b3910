#include "spatial/hash/grid_check.hpp"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

namespace inlay::detail::spatial {

namespace {

using Entry = std::tuple<Id, float, float, float, float>;

Entry to_entry(Id id, Box box) {
    return {id, box.min.x, box.min.y, box.max.x, box.max.y};
}

bool same_entries(std::vector<Entry>& a, std::vector<Entry>& b) {
    std::ranges::sort(a);
    std::ranges::sort(b);
    return a == b;
}

class GridChecker {
public:
    explicit GridChecker(const Grid& grid) : grid_(&grid) {}

    const char* check(ItemSpan items) {
        for (const Layer& layer : grid_->layers) {
            for (const Row& row :
                 std::span(grid_->rows).subspan(layer.first_row, layer.row_count)) {
                if (const char* fault = check_row(layer, &row)) return fault;
            }
        }
        std::vector<Entry> inserted(items.size);
        for (std::size_t i = 0; i < items.size; ++i)
            inserted[i] = to_entry(items.ids[i], items.boxes[i]);
        return same_entries(inserted, begun_) ? nullptr : "the rows do not hold the items inserted";
    }

private:
    const char* check_row(const Layer& layer, const Row* row) {
        if (row[1].top < row->top || row[1].first_block < row->first_block) {
            return "the rows are out of order";
        }
        std::vector<Entry> expected = std::exchange(running_on_, {});
        std::vector<Entry> continued;
        float reach = -infinity;
        for (std::uint32_t block = row->first_block; block < row[1].first_block; ++block) {
            const Block& boxes = grid_->blocks[block];
            const float later =
                block + 1 < row[1].first_block ? grid_->starts[block + 1] : infinity;
            const float start = std::min(later, std::ranges::min(boxes.min[layer.along]));
            reach = std::max(reach, std::ranges::max(boxes.max[layer.along]));
            if (grid_->starts[block] != start || grid_->reaches[block] != reach) {
                return "a block's start or reach is wrong";
            }
            for (std::uint32_t lane = 0; lane < block_size; ++lane) {
                const Item item{grid_->ids[(block * block_size) + lane], boxes.get(lane)};
                if (item.box == no_box) continue;
                if (!is_valid(item.box) || !file(item, layer, row, continued)) {
                    return "a row holds a box that does not belong there";
                }
            }
        }
        return same_entries(expected, continued) ? nullptr : "a box is missing from a row";
    }

    bool file(Item item, const Layer& layer, const Row* row, std::vector<Entry>& continued) {
        const float low = coordinate(item.box.min, layer.across());
        const float high = coordinate(item.box.max, layer.across());
        const bool continues = low < row->top;
        const bool runs_on = high >= row[1].top;
        (continues ? continued : begun_).push_back(to_entry(item.id, item.box));
        if (runs_on) running_on_.push_back(to_entry(item.id, item.box));

        const Row* first = grid_->row_at(layer, low);
        const Row* last = grid_->row_at(layer, high);
        return (continues ? first < row : first == row) && (runs_on ? last > row : last == row);
    }

    const Grid* grid_;
    std::vector<Entry> begun_;
    std::vector<Entry> running_on_;
};

}  // namespace

const char* find_grid_fault(const Grid& grid, ItemSpan items) {
    return GridChecker(grid).check(items);
}

}  // namespace inlay::detail::spatial
