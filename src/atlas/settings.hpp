#pragma once

#include <cstdint>

#include <inlay/atlas.hpp>

#include "formats/format.hpp"
#include "pack/page_rules.hpp"

namespace inlay::detail {

/// `AtlasOptions` once checked, with the format's defaults filled in.
struct Settings {
    static Result<Settings> from(const AtlasOptions& options);

    /// A sprite's size with its extrusion.
    [[nodiscard]] Size footprint(Size sprite) const {
        return {sprite.width + (2 * options.extrude), sprite.height + (2 * options.extrude)};
    }

    /// Whether a page can take a sprite of this size. The error is worded to follow its name.
    [[nodiscard]] Result<void> check_fit(Size sprite, bool was_trimmed) const;

    [[nodiscard]] Error over_budget() const;

    const AtlasOptions& options;
    const FormatSpec& format;
    PackOptions layout;
    PageRules rules;
    bool trim;
    Alpha alpha;
};

inline std::uint64_t bytes_in(Size image) {
    return sizeof(Rgba) * static_cast<std::uint64_t>(image.area());
}

Error too_many_sprites();

}  // namespace inlay::detail
