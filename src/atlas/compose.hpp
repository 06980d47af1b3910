#pragma once

#include <span>
#include <vector>

#include <inlay/atlas.hpp>

namespace inlay::detail {

/// Whether a region, with its extrusion, lies on its page.
bool lies_on(const Region& region, const Page& page);

/// Draws any rows of a page from its regions. Regions that do not lie on the page are left out.
class Composer {
public:
    /// Keeps a view of the page, whose size must be that of a valid image.
    explicit Composer(const Page& page);

    /// Fills `pixels` with whole rows, from row `top` on.
    void draw(int top, std::span<Rgba> pixels) const;

private:
    static constexpr int strip_height = 32;

    /// All the pixels that a region colours.
    [[nodiscard]] Rect reach_of(const Region& region) const;
    void draw_row(const Region& region, int y, std::span<Rgba> row) const;

    const Page* page_;
    int bleed_;
    /// For each strip of rows, the regions that reach into it.
    std::vector<std::vector<const Region*>> strips_;
};

}  // namespace inlay::detail
