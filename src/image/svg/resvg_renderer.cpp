// The WebAssembly build draws with resvg, a module of its own that web/src/wasm/svg.ts loads.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "image/pixels.hpp"
#include "image/svg/renderer.hpp"
#include "image/svg/sanitize.hpp"
#include "io/node_host.hpp"

extern "C" {
/// Writes premultiplied pixels. Returns 0, or the length of a message for `host_take_text`.
int host_draw_svg(const char* document, void* pixels, std::size_t bytes);
/// Gives x, y, width and height, unless nothing is painted.
bool host_measure_svg(const char* document, double* box);
}

namespace inlay::detail::svg {
namespace {

class ResvgRenderer final : public Renderer {
public:
    ResvgRenderer(pugi::xml_document document, Vec2 viewport)
        : document_(std::move(document)), viewport_(viewport) {}

    Result<void> draw(Size size, std::span<Rgba> pixels) override {
        const Vec2 stretched = {static_cast<float>(size.width), static_cast<float>(size.height)};
        const int failure =
            host_draw_svg(serialize(framed(stretched)).c_str(), pixels.data(), pixels.size_bytes());
        if (failure != 0) return malformed("resvg: " + printable(host::take_text(failure)));
        unpremultiply_pixels(pixels);
        return {};
    }

    /// resvg measures only a whole document, so all else is hidden.
    std::optional<Box> bounding_box(const std::string& id) override {
        const pugi::xml_document document = framed(viewport_);
        const pugi::xml_node element = document.find_node(
            [&](pugi::xml_node node) { return node.attribute("id").value() == id; });
        if (element.empty()) return std::nullopt;
        for (pugi::xml_node node = element; node != document.document_element();
             node = node.parent()) {
            pugi::xml_node hidden = node.parent().prepend_child("defs");
            while (hidden.next_sibling() != node) hidden.append_move(hidden.next_sibling());
            while (!node.next_sibling().empty()) hidden.append_move(node.next_sibling());
            set_attribute(node, "style",
                          "display:inline;visibility:visible;fill:black;stroke:none");
        }
        return measure(document);
    }

    std::optional<Box> painted_box() override { return measure(framed(viewport_)); }

private:
    /// resvg scales only evenly, so the document goes inside another that stretches it.
    [[nodiscard]] pugi::xml_document framed(Vec2 size) const {
        pugi::xml_document document;
        pugi::xml_node frame = document.append_child("svg");
        set_attribute(frame, "xmlns", "http://www.w3.org/2000/svg");
        set_attribute(frame, "width", fmt::to_string(size.x));
        set_attribute(frame, "height", fmt::to_string(size.y));
        set_attribute(frame, "viewBox", fmt::format("0 0 {} {}", viewport_.x, viewport_.y));
        set_attribute(frame, "preserveAspectRatio", "none");
        pugi::xml_node root = frame.append_copy(document_.document_element());
        // A root ignores its position, and the frame clips it.
        root.remove_attribute("x");
        root.remove_attribute("y");
        set_attribute(root, "overflow", "visible");
        return document;
    }

    static std::optional<Box> measure(const pugi::xml_document& document) {
        std::array<double, 4> box{};
        if (!host_measure_svg(serialize(document).c_str(), box.data())) return std::nullopt;
        const auto [x, y, width, height] = box;
        if (!(std::abs(x) + std::abs(y) + width + height < 1e30)) return std::nullopt;
        return Box{{static_cast<float>(x), static_cast<float>(y)},
                   {static_cast<float>(x + width), static_cast<float>(y + height)}};
    }

    pugi::xml_document document_;
    Vec2 viewport_;
};

bool is_visible_text(pugi::xml_node node) {
    if (std::string_view(node.value()).find_first_not_of(" \t\r\n") == std::string_view::npos)
        return false;
    while (!node.empty() && std::string_view(node.name()) != "text") node = node.parent();
    return !node.empty();
}

}  // namespace

Result<std::unique_ptr<Renderer>> load_renderer(std::string_view document, Vec2 viewport) {
    pugi::xml_document parsed;
    if (const auto result = parsed.load_buffer(document.data(), document.size()); !result)
        return malformed(result.description());
    if (!parsed.find_node(is_visible_text).empty()) {
        return make_error(Code::invalid_input,
                          "the SVG has text, and the npm package has no fonts to draw it with",
                          "convert the text to paths, or use a native build of Inlay");
    }
    return {std::make_unique<ResvgRenderer>(std::move(parsed), viewport)};
}

}  // namespace inlay::detail::svg
