#include <numeric>

#include <inlay/atlas.hpp>

#include "atlas/alpha.hpp"
#include "atlas/arrange.hpp"
#include "atlas/faults.hpp"
#include "atlas/merge.hpp"
#include "atlas/reporter.hpp"
#include "atlas/roster.hpp"
#include "atlas/settings.hpp"
#include "atlas/trim.hpp"
#include "core/parallel.hpp"
#include "image/canvas.hpp"

namespace inlay {
namespace detail {
namespace {

Result<void> check_shape(const Sprite& sprite) {
    const Size size = sprite.image.size();
    const Size source = sprite.source_size.value_or(size);
    for (const Size each : {size, source}) {
        if (Result<void> checked = check_image_size(each.width, each.height); !checked)
            return checked;
    }
    const auto [left, top] = sprite.offset;
    if (left < 0 || top < 0 || left > source.width - size.width ||
        top > source.height - size.height) {
        return Error{ErrorCode::invalid_input,
                     "its offset puts the image outside its source size; correct one of the two"};
    }
    return {};
}

/// Trims, and does the part of the alpha mode that can make sprites equal.
void normalise(Sprite& sprite, const Settings& settings) {
    if (settings.trim) {
        trim(sprite, settings.options.alpha_threshold);
    } else {
        untrim(sprite);
    }
    if (settings.alpha == Alpha::premultiply) {
        premultiply(sprite.image);
    } else if (settings.alpha != Alpha::keep) {
        clear_hidden_colour(sprite.image);
    }
}

/// The size that a sprite will be stored at, once trimmed if it is to be.
Size stored_size(const Sprite& sprite, const Settings& settings) {
    if (settings.trim)
        return visible_part(sprite.image.view(), settings.options.alpha_threshold).size();
    return sprite.source_size.value_or(sprite.image.size());
}

Result<void> check_sprites(std::vector<Sprite>& sprites, const Settings& settings) {
    Faults faults;
    check_names(sprites, settings.format, faults);
    std::uint64_t bytes = 0;
    for (Sprite& sprite : sprites) {
        Result<void> checked = check_shape(sprite);
        if (checked) {
            const Size source = sprite.source_size.value_or(sprite.image.size());
            const Size size = stored_size(sprite, settings);
            sprite.source_size = source;
            bytes += bytes_in(size);
            checked = settings.check_fit(size, size != source);
        }
        if (!checked) faults.add(about(sprite, checked.error()));
    }
    if (faults.any()) return faults.error();
    if (bytes > settings.options.max_memory) return settings.over_budget();
    return {};
}

Result<Atlas> build(std::vector<Sprite> sprites, const Settings& settings, const RunOptions& run) {
    if (sprites.empty())
        return Error{ErrorCode::invalid_input, "there are no sprites; give at least one"};
    if (sprites.size() > max_rect_count) return too_many_sprites();
    const Reporter reporter(run, Stage::arranging, 0);
    sort_by_name(sprites);
    if (const Result<void> checked = check_sprites(sprites, settings); !checked)
        return checked.error();

    std::vector<std::uint64_t> hashes(sprites.size());
    parallel_for(run.executor, sprites.size(), [&](std::size_t index) {
        normalise(sprites[index], settings);
        if (settings.options.dedupe) hashes[index] = hash_of(sprites[index].image);
    });

    std::vector<std::size_t> originals(sprites.size());
    std::iota(originals.begin(), originals.end(), 0);
    if (settings.options.dedupe) originals = find_originals(sprites, hashes);

    if (settings.alpha == Alpha::bleed) {
        parallel_for(run.executor, sprites.size(), [&](std::size_t index) {
            if (originals[index] == index) bleed(sprites[index].image);
        });
    }
    return arrange(std::move(sprites), originals, settings, run.executor);
}

}  // namespace
}  // namespace detail

Result<Atlas> build_atlas(std::vector<Sprite> sprites, const AtlasOptions& options,
                          const RunOptions& run) {
    const Result<detail::Settings> settings = detail::Settings::from(options);
    if (!settings) return settings.error();
    return detail::build(std::move(sprites), *settings, run);
}

}  // namespace inlay
