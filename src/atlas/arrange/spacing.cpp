#include "atlas/arrange/spacing.hpp"

#include <bit>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "core/error.hpp"

namespace inlay::detail {
namespace {

int block_of(const AtlasOptions& options) {
    return std::lcm(options.align, 1 << options.mip_levels);
}

/// Of the sides of pages, once they are laid out.
int multiple_of(const AtlasOptions& options) {
    if (options.size || options.size_multiple == 1) return 1;
    return static_cast<int>(std::min<std::int64_t>(
        std::lcm<std::int64_t>(options.size_multiple, block_of(options)), max_image_side));
}

int blocks_over(int pixels, int block) {
    return (pixels + block - 1) / block;
}

PackOptions layout_options(const AtlasOptions& options, int max_side, bool may_rotate) {
    const auto largest = [&](int side) {
        const int allowed = std::min(side, max_side);
        return allowed - (allowed % multiple_of(options));
    };
    return {.max_size = {largest(options.max_size.width), largest(options.max_size.height)},
            .padding = options.padding,
            .border = options.border,
            .rotate = may_rotate,
            .size = options.size,
            .pot = options.pot,
            .square = options.square,
            .effort = options.effort,
            .strategy = options.strategy,
            .strip = options.width,
            .sort = options.sort,
            .max_aspect = options.max_aspect,
            .reverse_sort = options.reverse_sort,
            .height = options.height};
}

/// Extrusion that was not asked for counts as padding, and a sprite counts on its neighbours to
/// have as much of that as it has. This is the most that any sprite counts on.
int shared_padding_of(const AtlasOptions& options, int min_extrusion) {
    const auto counted_on = [&](int asked) {
        const int unasked = std::max(min_extrusion - asked, 0);
        return std::clamp(options.padding - unasked, 0, unasked);
    };
    int most = counted_on(options.extrude);
    for (const Rule& rule : options.rules) {
        if (rule.extrude) most = std::max(most, counted_on(*rule.extrude));
        if (rule.wrap == true) most = std::max(most, counted_on(1));
    }
    return most;
}

Result<void> check_block(const AtlasOptions& options, int block) {
    const Size page = largest_page_of(options);
    if (!Size{block, block}.fits_in(page) ||
        ((options.size || options.width) && page.width % block != 0) ||
        ((options.size || options.height) && page.height % block != 0)) {
        return make_error(
            Code::invalid_option,
            fmt::format("the alignment and the mip levels need pages in multiples of {} pixels, "
                        "which {} is not",
                        block, to_text(page)),
            "change one of them");
    }
    for (const auto& [name, factor] : {std::pair("the alignment", options.align),
                                       std::pair("the pages' multiple", options.size_multiple)}) {
        if (!options.pot || std::has_single_bit(static_cast<unsigned>(factor))) continue;
        return make_error(Code::invalid_option,
                          fmt::format("no power of two is a multiple of {}, {}", name, factor),
                          "drop one of the two");
    }
    return {};
}

}  // namespace

Result<Spacing> Spacing::from(const AtlasOptions& options, int max_side, bool may_rotate) {
    PackOptions layout = layout_options(options, max_side, may_rotate);
    const Result<PageRules> pixel_rules = PageRules::from(layout);
    if (!pixel_rules) return pixel_rules.error();

    const int block = block_of(options);
    if (const Result<void> checked = check_block(options, block); !checked) return checked.error();
    if (block > 1) {
        const auto whole_blocks = [&](Size size) {
            return Size{size.width / block, size.height / block};
        };
        if (layout.size) layout.size = whole_blocks(*layout.size);
        layout.max_size = layout.size.value_or(whole_blocks(layout.max_size));
        if (layout.strip) *layout.strip /= block;
        if (layout.height) *layout.height /= block;
        layout.border = blocks_over(layout.border, block);
        layout.padding = 0;
    }
    const Result<PageRules> block_rules = PageRules::from(layout);
    if (block_rules) {
        Spacing spacing(options, std::move(layout), *block_rules, *pixel_rules);
        if (spacing.check_fit({1, 1}, options.extrude, true, false)) return spacing;
    }
    return make_error(Code::invalid_option,
                      fmt::format("an extrusion of {}{} leaves no room on a page", options.extrude,
                                  block > 1 ? fmt::format(", in blocks of {} pixels,", block) : ""),
                      "use less, or a larger page");
}

Spacing::Spacing(const AtlasOptions& options, PackOptions in_blocks, PageRules block_rules,
                 PageRules pixel_rules)
    : block_(block_of(options)),
      page_multiple_({options.width.value_or(multiple_of(options)),
                      options.height.value_or(multiple_of(options))}),
      padding_(options.padding),
      min_extrusion_((1 << options.mip_levels) / 2),
      shared_padding_(shared_padding_of(options, min_extrusion_)),
      pack_options_(std::move(in_blocks)),
      block_rules_(block_rules),
      pixel_rules_(pixel_rules) {}

Spacing::Shape Spacing::shape_of(Size sprite, int extrude, bool stays_upright) const {
    const Size bare = footprint(sprite, extrude);
    if (block_ == 1) return {bare, stays_upright};

    const int padding = clearance_for(extrude).padding;
    const Size padded = in_blocks({bare.width + padding, bare.height + padding});
    const Size bin = block_rules_.largest_bin();
    if (block_rules_.fits(padded, stays_upright) || !in_blocks(bare).fits_in(bin))
        return {padded, stays_upright};
    // What spans the page has no neighbour that way, and so needs no padding.
    return {{std::min(padded.width, bin.width), std::min(padded.height, bin.height)}, true};
}

Clearance Spacing::clearance_for(int extrude) const {
    const int margin = extrusion_for(extrude);
    // Extrusion that was not asked for counts as padding.
    return {margin, std::max(padding_ - (2 * (margin - extrude)), 0), block_};
}

Result<void> Spacing::check_fit(Size sprite, int extrude, bool stays_upright,
                                bool was_trimmed) const {
    const Shape shape = shape_of(sprite, extrude, stays_upright);
    if (block_rules_.fits(shape.size, shape.stays_upright)) return {};
    const Size taken = in_pixels(in_blocks(footprint(sprite, extrude)));
    std::string size = to_text(sprite);
    if (was_trimmed) size += " after trimming";
    if (taken != sprite)
        size +=
            fmt::format(" ({} with {})", to_text(taken), block_ > 1 ? "alignment" : "extrusion");
    return pixel_rules_.too_large(taken, fmt::format("at {}, it", size));
}

Rect Spacing::rect_in(const Placement& shape, Size sprite, int extrude) const {
    const Size size = shape.rotated ? sprite.transposed() : sprite;
    const int margin = extrusion_for(extrude);
    return {(shape.rect.x * block_) + margin, (shape.rect.y * block_) + margin, size.width,
            size.height};
}

Insets Spacing::extrusion_in(const Placement& shape, Rect rect, int extrude) const {
    const int margin = extrusion_for(extrude);
    if (!fills_blocks()) return {margin, margin, margin, margin};
    return {margin, margin, (shape.rect.right() * block_) - rect.right(),
            (shape.rect.bottom() * block_) - rect.bottom()};
}

std::optional<Point> Spacing::corner_around(Rect rect, int extrude) const {
    const int x = rect.x - extrusion_for(extrude);
    const int y = rect.y - extrusion_for(extrude);
    if (x % block_ != 0 || y % block_ != 0) return std::nullopt;
    return Point{x / block_, y / block_};
}

Size Spacing::page_in_pixels(Size page) const {
    const auto [width, height] = in_pixels(page);
    const auto [across, down] = page_multiple_;
    return {blocks_over(width, across) * across, blocks_over(height, down) * down};
}

Size Spacing::in_blocks(Size pixels) const {
    return {blocks_over(pixels.width, block_), blocks_over(pixels.height, block_)};
}

Size Spacing::footprint(Size sprite, int extrude) const {
    const int margins = 2 * extrusion_for(extrude);
    return {sprite.width + margins, sprite.height + margins};
}

}  // namespace inlay::detail
