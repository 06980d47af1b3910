#include "pack/classic/zones.hpp"

#include <algorithm>
#include <array>

namespace inlay::detail {
namespace {

/// What is left of a zone to the left of, to the right of, above and below a cell. Some are empty.
std::array<Rect, 4> parts_beside(Rect zone, Rect cell) {
    return {{{zone.x, zone.y, cell.x - zone.x, zone.height},
             {cell.right(), zone.y, zone.right() - cell.right(), zone.height},
             {zone.x, zone.y, zone.width, cell.y - zone.y},
             {zone.x, cell.bottom(), zone.width, zone.bottom() - cell.bottom()}}};
}

}  // namespace

std::vector<Rect> zones_left_by(Rect cell, std::span<const Rect> crossed,
                                std::vector<Rect> touching) {
    std::vector<Rect> parts;
    for (const Rect zone : crossed) {
        for (const Rect part : parts_beside(zone, cell)) {
            if (part.width > 0 && part.height > 0) parts.push_back(part);
        }
    }
    // Largest first, so that a part meets all that could contain it.
    std::ranges::sort(parts, [](Rect a, Rect b) { return SmallestFirst{}(b, a); });
    std::vector<Rect> zones;
    for (const Rect part : parts) {
        if (std::ranges::any_of(touching, [&](Rect zone) { return contains(zone, part); }))
            continue;
        touching.push_back(part);
        zones.push_back(part);
    }
    return zones;
}

}  // namespace inlay::detail
