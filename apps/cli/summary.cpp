#include "summary.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "atlas/names.hpp"
#include "core/utf8.hpp"
#include "formats/json_text.hpp"

namespace inlay::cli {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

std::string Summary::as_text() const {
    std::string text = fmt::format(
        "Packed {} ({}) on {}, {:.1f}% occupied, in {:.2f} s\n",
        counted(atlas.frames.size(), "sprite"), counted(atlas.duplicates(), "duplicate"),
        counted(atlas.pages.size(), "page"), 100 * atlas.occupancy(), seconds);
    const std::size_t listed = std::min<std::size_t>(atlas.pages.size(), 8);
    for (std::size_t page = 0; page < listed; ++page) {
        const Size size = atlas.pages[page].size;
        text += fmt::format("  {}  {}x{}\n", detail::printable(detail::text_of(files[page])),
                            size.width, size.height);
    }
    if (listed < atlas.pages.size())
        text += fmt::format("  and {} more\n", atlas.pages.size() - listed);
    return text;
}

std::string Summary::as_json() const {
    std::vector<std::string> sizes;
    sizes.reserve(atlas.pages.size());
    for (const Page& page : atlas.pages) {
        sizes.push_back(
            fmt::format(R"({{"width": {}, "height": {}}})", page.size.width, page.size.height));
    }
    std::vector<std::string> names;
    for (const auto& file : files) names.push_back(detail::json_string(detail::text_of(file)));
    return fmt::format(R"({{"sprites": {}, "duplicates": {}, "pages": [{}], "occupancy": {:.4f}, )"
                       R"("seconds": {:.3f}, "files": [{}]}})"
                       "\n",
                       atlas.frames.size(), atlas.duplicates(), fmt::join(sizes, ", "),
                       atlas.occupancy(), seconds, fmt::join(names, ", "));
}

std::string summary_of(const Layout& layout) {
    double used = 0;
    double whole = 0;
    for (const Placement& placement : layout.placements)
        used += static_cast<double>(placement.rect.size().area());
    for (const Size page : layout.pages) whole += static_cast<double>(page.area());
    return fmt::format("Packed {} on {}, {:.1f}% occupied\n",
                       counted(layout.placements.size(), "rectangle"),
                       counted(layout.pages.size(), "page"), 100 * used / whole);
}

}  // namespace inlay::cli
