#include "pack/search/plan.hpp"

#include <algorithm>

namespace inlay::detail {

Sheet::Sheet(std::span<const Block> placed) : blocks(placed.begin(), placed.end()) {
    for (const Block& block : blocks) {
        extent = {std::max(extent.width, block.area.right()),
                  std::max(extent.height, block.area.bottom())};
        filled += block.area.size().area();
    }
}

Score score_of(std::span<const Sheet> sheets, const PageRules& rules) {
    Score score;
    for (const Sheet& sheet : sheets) score.add(rules.page_around(sheet.extent));
    return score;
}

std::vector<Lot> lots_of(std::span<const Sheet> sheets) {
    std::vector<Lot> parts;
    for (const Sheet& sheet : sheets) {
        for (const Block& block : sheet.blocks) {
            const auto count = static_cast<int>(block.area.size().area() / block.cell.area());
            parts.push_back({block.turned ? block.cell.transposed() : block.cell, count, block.kind,
                             block.stays_upright});
        }
    }
    std::ranges::sort(parts, {}, &Lot::kind);

    std::vector<Lot> lots;
    for (const Lot& part : parts) {
        if (!lots.empty() && lots.back().kind == part.kind) {
            lots.back().count += part.count;
        } else {
            lots.push_back(part);
        }
    }
    return lots;
}

std::vector<Lot> in_parts(std::span<const Lot> lots) {
    constexpr int wanted_parts = 256;
    const int part_size = (cell_count(lots) + wanted_parts - 1) / wanted_parts;
    if (std::ssize(lots) >= wanted_parts) return {lots.begin(), lots.end()};

    std::vector<Lot> parts;
    for (const Lot& lot : lots) {
        for (int left = lot.count; left > 0; left -= part_size) {
            parts.push_back({lot.cell, std::min(left, part_size), lot.kind, lot.stays_upright});
        }
    }
    return parts;
}

int cell_count(std::span<const Lot> lots) {
    int count = 0;
    for (const Lot& lot : lots) count += lot.count;
    return count;
}

Area cell_area(std::span<const Lot> lots) {
    Area area = 0;
    for (const Lot& lot : lots) area += lot.cell.area() * lot.count;
    return area;
}

}  // namespace inlay::detail
