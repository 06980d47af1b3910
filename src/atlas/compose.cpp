#include "atlas/compose.hpp"

#include <algorithm>
#include <cstring>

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
    // Turned clockwise, a row is a column read from the bottom.
    const std::ptrdiff_t pitch = image.size().width;
    const Rgba* column = &image.at(y, 0);
    for (std::ptrdiff_t source = image.size().height - 1; source >= 0; --source) {
        *target++ = column[source * pitch];
    }
}

void hide(std::span<Rgba> pixels) {
    for (Rgba& pixel : pixels) pixel.a = 0;
}

}  // namespace

bool lies_on(const Region& region, const Page& page) {
    const Rect rect = rect_of(region);
    const int margin = page.extrude;
    return rect.width > 0 && margin >= 0 && margin <= max_image_side && rect.x >= margin &&
           rect.y >= margin && rect.x <= page.size.width - margin - rect.width &&
           rect.y <= page.size.height - margin - rect.height;
}

Composer::Composer(const Page& page)
    : page_(&page),
      reach_(std::clamp(page.extrude, 0, max_image_side) +
             std::clamp(page.bleed, 0, max_image_side)),
      strips_(static_cast<std::size_t>(((page.size.height - 1) / strip_height) + 1)) {
    for (const Region& region : page.regions) {
        if (!lies_on(region, page)) continue;
        const Rect rect = rect_of(region);
        const int first = std::max(rect.y - reach_, 0) / strip_height;
        const int last = (std::min(rect.bottom() + reach_, page.size.height) - 1) / strip_height;
        for (int strip = first; strip <= last; ++strip) strips_[strip].push_back(&region);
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
            const Rect rect = rect_of(*region);
            const int end = std::min(strip_bottom, rect.bottom() + reach_);
            for (int y = std::max(strip_top, rect.y - reach_); y < end; ++y) {
                draw_row(*region, y,
                         pixels.subspan(static_cast<std::size_t>(y - top) * width, width));
            }
        }
    }
}

void Composer::draw_row(const Region& region, int y, std::span<Rgba> row) const {
    const Rect rect = rect_of(region);
    Rgba* const left = row.data() + rect.x;
    Rgba* const right = left + rect.width;
    copy_row(region, std::clamp(y - rect.y, 0, rect.height - 1), left);
    if (reach_ == 0) return;

    Rgba* const far_left = left - std::min(reach_, rect.x);
    Rgba* const far_right = right + std::min(reach_, page_->size.width - rect.right());
    std::fill(far_left, left, *left);
    std::fill(right, far_right, right[-1]);

    const int extrude = page_->extrude;
    if (y < rect.y - extrude || y >= rect.bottom() + extrude) {
        hide({far_left, far_right});
    } else {
        hide({far_left, left - extrude});
        hide({right + extrude, far_right});
    }
}

}  // namespace inlay::detail
