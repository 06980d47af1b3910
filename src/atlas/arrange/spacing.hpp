#pragma once

#include <optional>

#include <inlay/atlas.hpp>

#include "mesh/footprint.hpp"
#include "pack/page_rules.hpp"

namespace inlay::detail {

inline Size largest_page_of(const AtlasOptions& options) {
    return options.size.value_or(Size{options.width.value_or(options.max_size.width),
                                      options.height.value_or(options.max_size.height)});
}

/// Translates between sprites and the plain rectangles that the packer places.
///
/// A sprite's *footprint* includes its extrusion. Without alignment, that is the rectangle. With
/// it, the packer counts in blocks, and a rectangle is the blocks that a footprint and its padding
/// touch. Pages are then whole blocks too, so that each mip level halves them exactly.
class Spacing {
public:
    /// `max_side` is the page encoder's limit.
    static Result<Spacing> from(const AtlasOptions& options, int max_side, bool may_rotate);

    /// What the packer is given.
    struct Shape {
        Size size;
        bool stays_upright = false;
    };

    [[nodiscard]] const PackOptions& pack_options() const { return pack_options_; }

    [[nodiscard]] const PageRules& rules() const { return block_rules_; }

    [[nodiscard]] bool is_unaligned() const { return block_ == 1; }
    /// Extrusion goes on to the edges of blocks of this size.
    [[nodiscard]] int extruded_block() const { return fills_blocks() ? block_ : 1; }

    /// At the last mip level, bilinear sampling reaches half a texel beyond a sprite.
    [[nodiscard]] int extrusion_for(int asked) const {
        return std::max(asked + shared_padding_, min_extrusion_);
    }
    /// How far colour may go on beyond a footprint.
    [[nodiscard]] int bleed_distance() const { return fills_blocks() ? 0 : (padding_ + 1) / 2; }

    // `extrude` is as asked for.
    [[nodiscard]] Shape shape_of(Size sprite, int extrude, bool stays_upright) const;
    [[nodiscard]] Clearance clearance_for(int extrude) const;
    /// Whether a page can take the sprite.
    [[nodiscard]] Result<void> check_fit(Size sprite, int extrude, bool stays_upright,
                                         bool was_trimmed) const;

    /// Where a sprite lies, and how far it is extruded, given where its shape does.
    [[nodiscard]] Rect rect_in(const Placement& shape, Size sprite, int extrude) const;
    [[nodiscard]] Insets extrusion_in(const Placement& shape, Rect rect, int extrude) const;
    /// The reverse: the corner of the shape around a sprite, if it is on the grid of blocks.
    [[nodiscard]] std::optional<Point> corner_around(Rect rect, int extrude) const;

    [[nodiscard]] Size in_pixels(Size page) const {
        return {page.width * block_, page.height * block_};
    }
    /// The same, grown to the multiple or the fixed sides that the options ask for.
    [[nodiscard]] Size page_in_pixels(Size page) const;
    [[nodiscard]] Size in_blocks(Size pixels) const;

private:
    Spacing(const AtlasOptions& options, PackOptions in_blocks, PageRules block_rules,
            PageRules pixel_rules);

    /// A mip level averages whole blocks, so all of a sprite's must have its colour.
    [[nodiscard]] bool fills_blocks() const { return min_extrusion_ > 0; }
    [[nodiscard]] Size footprint(Size sprite, int extrude) const;

    int block_;
    Size page_multiple_;
    int padding_;
    int min_extrusion_;
    int shared_padding_;
    PackOptions pack_options_;
    PageRules block_rules_;
    PageRules pixel_rules_;
};

}  // namespace inlay::detail
