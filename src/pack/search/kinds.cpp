#include "pack/search/kinds.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <tuple>

#include "core/random.hpp"

namespace inlay::detail {
namespace {

/// Counts cells by size, numbering the sizes as they appear. Open addressing makes this several
/// times as fast as `std::unordered_map`, which would dominate a quick job.
class Census {
public:
    int add(Size cell, bool stays_upright) {
        if (2 * lots_.size() >= slots_.size()) grow();
        int& slot = slot_of(cell, stays_upright);
        if (slot < 0) {
            slot = static_cast<int>(lots_.size());
            lots_.push_back({cell, 0, slot, stays_upright});
        }
        ++lots_[slot].count;
        return slot;
    }

    [[nodiscard]] std::vector<Lot> lots() && { return std::move(lots_); }

private:
    int& slot_of(Size cell, bool stays_upright) {
        const std::size_t mask = slots_.size() - 1;
        const auto bits = std::bit_cast<std::uint64_t>(cell);
        std::size_t at = Random(bits).next() & mask;
        const auto is_other = [&](const Lot& lot) {
            return lot.cell != cell || lot.stays_upright != stays_upright;
        };
        while (slots_[at] >= 0 && is_other(lots_[slots_[at]])) at = (at + 1) & mask;
        return slots_[at];
    }

    void grow() {
        slots_.assign(std::max<std::size_t>(64, 4 * slots_.size()), -1);
        for (const Lot& lot : lots_) slot_of(lot.cell, lot.stays_upright) = lot.kind;
    }

    std::vector<Lot> lots_;
    std::vector<int> slots_;
};

/// Where each kind's members begin.
std::vector<int> starts_of(std::span<const Lot> lots) {
    std::vector<int> starts(lots.size());
    for (int start = 0; const Lot& lot : lots) {
        starts[lot.kind] = start;
        start += lot.count;
    }
    return starts;
}

/// The sheet's blocks, cut into rows and put in reading order.
std::vector<Block> rows_of(const Sheet& sheet) {
    std::vector<Block> rows;
    rows.reserve(sheet.blocks.size());
    for (const Block& block : sheet.blocks) {
        for (int y = block.area.y; y < block.area.bottom(); y += block.cell.height) {
            rows.push_back(block);
            rows.back().area = {block.area.x, y, block.area.width, block.cell.height};
        }
    }
    std::ranges::sort(rows, [](const Block& a, const Block& b) {
        return std::tie(a.area.y, a.area.x) < std::tie(b.area.y, b.area.x);
    });
    return rows;
}

}  // namespace

Kinds::Kinds(std::span<const Size> cells, const std::vector<bool>& upright, bool keep_order)
    : members_(cells.size()) {
    Census census;
    std::vector<int> first_seen_kinds(cells.size());
    for (std::size_t index = 0; index < cells.size(); ++index)
        first_seen_kinds[index] = census.add(cells[index], !upright.empty() && upright[index]);
    lots_ = std::move(census).lots();
    if (!keep_order) {
        std::ranges::sort(lots_, std::greater{}, [](const Lot& lot) {
            return std::tuple(lot.cell.height, lot.cell.width, lot.stays_upright);
        });
    }

    std::vector<int> next = starts_of(lots_);
    for (int index = 0; const int kind : first_seen_kinds) members_[next[kind]++] = index++;
    for (int kind = 0; Lot & lot : lots_) lot.kind = kind++;
}

std::vector<Placement> Kinds::placements(const Plan& plan) const {
    std::vector<Placement> placements(members_.size());
    std::vector<int> next = starts_of(lots_);
    for (int page = 0; const Sheet& sheet : plan) {
        for (const auto& [area, cell, kind, turned, stays_upright] : rows_of(sheet)) {
            for (int x = area.x; x < area.right(); x += cell.width) {
                placements[members_[next[kind]++]] = {
                    page, {x, area.y, cell.width, cell.height}, turned};
            }
        }
        ++page;
    }
    return placements;
}

}  // namespace inlay::detail
