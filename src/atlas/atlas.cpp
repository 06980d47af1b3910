#include <algorithm>

#include <inlay/atlas.hpp>

#include "atlas/compose.hpp"
#include "atlas/names.hpp"
#include "image/canvas.hpp"

namespace inlay {

Image Page::render() const {
    if (!detail::check_image_size(size.width, size.height)) return {};
    Image image(size);
    detail::Composer(*this).draw(0, image.pixels());
    return image;
}

const Frame* Atlas::find(std::string_view name) const {
    const auto frame = std::ranges::lower_bound(frames, name, detail::natural_less, &Frame::name);
    return frame != frames.end() && frame->name == name ? &*frame : nullptr;
}

std::size_t Atlas::duplicates() const {
    std::size_t regions = 0;
    for (const Page& page : pages) regions += page.regions.size();
    return frames.size() - std::min(regions, frames.size());
}

double Atlas::occupancy() const {
    std::int64_t used = 0;
    std::int64_t whole = 0;
    for (const Page& page : pages) {
        whole += page.size.area();
        for (const Region& region : page.regions) used += region.image.size().area();
    }
    return whole > 0 ? static_cast<double>(used) / static_cast<double>(whole) : 0;
}

}  // namespace inlay
