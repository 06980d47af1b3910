#include "atlas/arrange.hpp"

#include <utility>

namespace inlay::detail {

Result<Atlas> arrange(std::vector<Sprite> sprites, std::span<const std::size_t> originals,
                      const Settings& settings, Executor* executor) {
    std::vector<Size> footprints;
    for (std::size_t index = 0; index < sprites.size(); ++index) {
        if (originals[index] == index)
            footprints.push_back(settings.footprint(sprites[index].image.size()));
    }
    const Result<Layout> layout = pack(footprints, settings.layout, executor);
    if (!layout) return layout.error();

    const int extrude = settings.options.extrude;
    // Filtering reaches into the padding, so each neighbour colours its half.
    const int bleed = settings.alpha == Alpha::bleed ? (settings.options.padding + 1) / 2 : 0;
    Atlas atlas;
    atlas.format = settings.options.format;
    for (const Size size : layout->pages) atlas.pages.push_back({size, {}, extrude, bleed});

    atlas.frames.resize(sprites.size());
    auto placement = layout->placements.begin();
    for (std::size_t index = 0; index < sprites.size(); ++index) {
        Sprite& sprite = sprites[index];
        Frame& frame = atlas.frames[index];
        frame.name = std::move(sprite.name);
        frame.file = std::move(sprite.file);
        frame.offset = sprite.offset;
        frame.source_size = sprite.source_size.value_or(sprite.image.size());
        if (originals[index] != index) {
            const Frame& original = atlas.frames[originals[index]];
            frame.page = original.page;
            frame.rect = original.rect;
            frame.rotated = original.rotated;
            continue;
        }
        const auto [page, footprint, rotated] = *placement++;
        frame.page = page;
        frame.rect = {footprint.x + extrude, footprint.y + extrude, footprint.width - (2 * extrude),
                      footprint.height - (2 * extrude)};
        frame.rotated = rotated;
        atlas.pages[static_cast<std::size_t>(page)].regions.push_back(
            {std::move(sprite.image), {frame.rect.x, frame.rect.y}, rotated});
    }
    return atlas;
}

}  // namespace inlay::detail
