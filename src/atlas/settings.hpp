#pragma once

#include <cstdint>

#include <inlay/atlas.hpp>

#include "atlas/spacing.hpp"
#include "formats/format.hpp"

namespace inlay::detail {

/// What the options and their rules come to for one sprite.
struct Treatment {
    bool trim = false;
    bool rotate = false;
    int extrude = 0;
    bool wrap = false;
    std::optional<Vec2> pivot;
    bool reads_guides = false;
    std::optional<Insets> border;
    double fps = 0;
    /// The last rule that keeps it on one page with others, by its index.
    std::optional<std::size_t> page_rule;
};

/// `AtlasOptions` once checked, with the format's defaults filled in.
struct Settings {
    static Result<Settings> from(const AtlasOptions& options);

    [[nodiscard]] Treatment treatment_of(const Sprite& sprite) const;

    /// Whether a page can take a sprite of this size. The error is worded to follow its name.
    [[nodiscard]] Result<void> check_fit(Size sprite, const Treatment& treatment,
                                         bool was_trimmed) const {
        return spacing.check_fit(sprite, treatment.extrude, !treatment.rotate, was_trimmed);
    }

    [[nodiscard]] bool resamples() const { return options.scale != options.source_scale; }

    const AtlasOptions& options;
    const FormatSpec& format;
    Spacing spacing;
    Alpha alpha;
};

Error too_many_sprites();

}  // namespace inlay::detail
