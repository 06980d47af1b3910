// For a build with INLAY_SVG off.

#include "core/error.hpp"
#include "image/svg/renderer.hpp"

namespace inlay::detail::svg {

Result<std::unique_ptr<Renderer>> load_renderer(std::string_view, Vec2) {
    return make_error(Code::invalid_input, "this build of Inlay cannot draw SVG",
                      "export it as PNG, use Inlay's npm package, or install librsvg and build "
                      "Inlay from source with -DINLAY_SVG=ON");
}

}  // namespace inlay::detail::svg
