#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include <inlay/pages.hpp>

namespace inlay {

namespace {

std::string attribute(std::string_view name, int value) {
    return std::string(name) + "=\"" + std::to_string(value) + "\" ";
}

std::string svg_rect(Rect rect, std::string_view colour) {
    return "<rect " + attribute("x", rect.x) + attribute("y", rect.y) +
           attribute("width", rect.width) + attribute("height", rect.height) + "fill=\"" +
           std::string(colour) + "\"/>\n";
}

}  // namespace

// Free space is white, and what is lost shows as the grey behind.
std::string PageAllocator::svg() const {
    constexpr std::array<std::string_view, 5> colours{"#6baed6", "#74c476", "#fdae6b", "#9e9ac8",
                                                      "#f08b8b"};
    const auto [width, height] = size();
    const std::string line_width = std::to_string(std::max(width, height) / 2) + "e-3";

    std::string svg = R"(<svg xmlns="http://www.w3.org/2000/svg" )" + attribute("width", width) +
                      attribute("height", height) + "viewBox=\"0 0 " + std::to_string(width) + " " +
                      std::to_string(height) + R"(" stroke="#444" stroke-width=")" + line_width +
                      "\">\n";
    svg += svg_rect({0, 0, width, height}, "#999");
    visit_nodes([&](PageNode node) {
        const Rect used = node.allocation.rect;
        if (node.state == PageNode::State::used)
            svg += svg_rect(used, colours[used.height % colours.size()]);
        if (node.state == PageNode::State::free) svg += svg_rect(node.rect, "white");
    });
    return svg + "</svg>\n";
}

}  // namespace inlay
