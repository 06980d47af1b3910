#include "atlas/compose.hpp"

#include <algorithm>
#include <cstring>

#include "atlas/bounds.hpp"

namespace inlay::detail {
namespace {

Rect rect_of(const Region& region) {
    const Size size = region.rotated ? region.image.size().transposed() : region.image.size();
    return {region.position.x, region.position.y, size.width, size.height};
}

/// Row `y` of the region as it is stored.
void copy_row(const Region& region, int y, Rgba* target) {
    const Image& image = region.image;
    if (!region.rotated) {
        std::ranges::copy(image.view().row(y), target);
        return;
    }
    // A row is a column read from the bottom, or turned the other way, from the top.
    const auto [width, height] = image.size();
    const bool is_downward = region.counter_clockwise;
    const Rgba* first = is_downward ? &image.at(width - 1 - y, 0) : &image.at(y, height - 1);
    const std::ptrdiff_t step = is_downward ? width : -width;
    for (std::ptrdiff_t x = 0; x < height; ++x) target[x] = first[x * step];
}

/// Which of a region's `count` rows or columns shows at `index`, which may lie outside it.
int shown_at(int index, int count, bool wraps) {
    return wraps ? ((index % count) + count) % count : std::clamp(index, 0, count - 1);
}

void hide(std::span<Rgba> pixels) {
    for (Rgba& pixel : pixels) pixel.a = 0;
}

}  // namespace

bool lies_on(const Region& region, const Page& page) {
    const Rect rect = rect_of(region);
    const auto [left, top, right, bottom] = region.extrusion;
    return rect.width > 0 && lies_within(rect, page.size) &&
           std::min({left, top, right, bottom}) >= 0 && left <= rect.x && top <= rect.y &&
           right <= page.size.width - rect.right() && bottom <= page.size.height - rect.bottom();
}

Composer::Composer(const Page& page)
    : page_(&page),
      bleed_(std::clamp(page.bleed, 0, max_image_side)),
      strips_(static_cast<std::size_t>(((page.size.height - 1) / strip_height) + 1)) {
    for (const Region& region : page.regions) {
        if (!lies_on(region, page)) continue;
        const Rect reach = reach_of(region);
        const int last = (reach.bottom() - 1) / strip_height;
        for (int strip = reach.y / strip_height; strip <= last; ++strip)
            strips_[strip].push_back(&region);
    }
}

void Composer::draw(int top, std::span<Rgba> pixels) const {
    std::memset(static_cast<void*>(pixels.data()), 0, pixels.size_bytes());
    const auto width = static_cast<std::size_t>(page_->size.width);
    const int bottom = top + static_cast<int>(pixels.size() / width);
    for (int strip = top / strip_height; strip * strip_height < bottom; ++strip) {
        const int strip_top = std::max(top, strip * strip_height);
        const int strip_bottom = std::min(bottom, (strip + 1) * strip_height);
        for (const Region* region : strips_[strip]) {
            const Rect reach = reach_of(*region);
            const int end = std::min(strip_bottom, reach.bottom());
            for (int y = std::max(strip_top, reach.y); y < end; ++y) {
                draw_row(*region, y,
                         pixels.subspan(static_cast<std::size_t>(y - top) * width, width));
            }
        }
    }
}

Rect Composer::reach_of(const Region& region) const {
    const Rect rect = rect_of(region);
    const Insets extrusion = region.extrusion;
    const int left = std::max(rect.x - extrusion.left - bleed_, 0);
    const int top = std::max(rect.y - extrusion.top - bleed_, 0);
    const int right = std::min(rect.right() + extrusion.right + bleed_, page_->size.width);
    const int bottom = std::min(rect.bottom() + extrusion.bottom + bleed_, page_->size.height);
    return {left, top, right - left, bottom - top};
}

void Composer::draw_row(const Region& region, int y, std::span<Rgba> row) const {
    const Rect rect = rect_of(region);
    const Insets extrusion = region.extrusion;
    Rgba* const stored = row.data() + rect.x;
    copy_row(region, shown_at(y - rect.y, rect.height, region.wraps), stored);
    if (bleed_ == 0 && extrusion == Insets{}) return;

    const Rect reach = reach_of(region);
    const auto extend = [&](int from, int to) {
        for (int x = from; x < to; ++x)
            row[x] = stored[shown_at(x - rect.x, rect.width, region.wraps)];
    };
    extend(reach.x, rect.x);
    extend(rect.right(), reach.right());

    Rgba* const far_left = row.data() + reach.x;
    Rgba* const far_right = row.data() + reach.right();
    if (y < rect.y - extrusion.top || y >= rect.bottom() + extrusion.bottom) {
        hide({far_left, far_right});
    } else {
        hide({far_left, stored - extrusion.left});
        hide({stored + rect.width + extrusion.right, far_right});
    }
}

}  // namespace inlay::detail
