#include "atlas/settings.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace inlay::detail {
namespace {

Error invalid(std::string message) {
    return {ErrorCode::invalid_options, std::move(message)};
}

Result<void> check_ranges(const AtlasOptions& options) {
    const Size page = options.size.value_or(options.max_size);
    if (!Size{1, 1}.fits_in(page) || !page.fits_in({max_image_side, max_image_side})) {
        return invalid(fmt::format("a page size of {} is out of range; use 1 to {} pixels a side",
                                   to_text(page), max_image_side));
    }
    if (options.alpha_threshold < 0 || options.alpha_threshold > 254) {
        return invalid(fmt::format("the alpha threshold is {}, which is out of range; use 0 to 254",
                                   options.alpha_threshold));
    }
    if (options.extrude < 0 || options.extrude > max_image_side) {
        return invalid(fmt::format("the extrusion is {}, which is out of range; use 0 to {}",
                                   options.extrude, max_image_side));
    }
    if (spec_of(options.format) == nullptr || options.alpha > Alpha::premultiply ||
        options.alpha.value_or(Alpha::clear) < Alpha::clear) {
        return invalid("the format or the alpha mode is unknown; use a value named in atlas.hpp");
    }
    return {};
}

}  // namespace

Result<Settings> Settings::from(const AtlasOptions& options) {
    if (const Result<void> checked = check_ranges(options); !checked) return checked.error();

    const PackOptions layout = {.max_size = options.max_size,
                                .padding = options.padding,
                                .border = options.border,
                                .rotate = options.rotate,
                                .size = options.size,
                                .pot = options.pot,
                                .square = options.square,
                                .effort = options.effort,
                                .strategy = options.strategy,
                                .sort = options.sort};
    const Result<PageRules> rules = PageRules::from(layout);
    if (!rules) return rules.error();

    const FormatSpec& format = *spec_of(options.format);
    const Settings settings = {.options = options,
                               .format = format,
                               .layout = layout,
                               .rules = *rules,
                               .trim = options.trim.value_or(format.trims_by_default),
                               .alpha = options.alpha.value_or(format.default_alpha)};
    if (!rules->holds(settings.footprint({1, 1}))) {
        return invalid(
            fmt::format("an extrusion of {} leaves no room on a page; use less, or a larger page",
                        options.extrude));
    }
    return settings;
}

Result<void> Settings::check_fit(Size sprite, bool was_trimmed) const {
    if (rules.holds(footprint(sprite))) return {};
    std::string size = to_text(sprite);
    if (was_trimmed) size += " after trimming";
    if (options.extrude > 0)
        size += fmt::format(" ({} with extrusion)", to_text(footprint(sprite)));
    return Error{ErrorCode::too_large,
                 fmt::format("at {}, it {}", size, rules.explain_misfit(footprint(sprite)))};
}

Error Settings::over_budget() const {
    return {ErrorCode::limit_exceeded,
            fmt::format("the trimmed sprites need more than the {:g} MB of memory allowed; raise "
                        "--max-memory, or split them among several atlases",
                        static_cast<double>(options.max_memory) / (1U << 20U))};
}

Error too_many_sprites() {
    return {ErrorCode::limit_exceeded,
            fmt::format("there are more than {} sprites, the limit for one atlas; split them among "
                        "several",
                        max_rect_count)};
}

}  // namespace inlay::detail
