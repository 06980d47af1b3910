#include "atlas/output/preview.hpp"

#include "atlas/output/page_encoders.hpp"
#include "atlas/prepare/alpha.hpp"
#include "image/lossy/page_file.hpp"

namespace inlay::detail {

Bytes make_preview(ByteSpan file, const Plan& plan, const ImageEncoder& encoder) {
    const bool is_premultiplied = plan.alpha == Alpha::premultiply;
    if (!is_texture(encoder) && !is_premultiplied) return {};
    Result<Image> image = decode_page(file);
    if (!image) return {};
    if (is_premultiplied) unpremultiply(*image);
    return encode_png(image->view()).value();
}

std::vector<Bytes> make_previews(std::span<const Plan> plans, std::span<const EncodedPage> pages,
                                 const ImageEncoder& encoder) {
    std::vector<Bytes> previews;
    for (const Plan& plan : plans) {
        for (std::size_t page = 0; page < plan.pages.size(); ++page)
            previews.push_back(make_preview(pages[previews.size()].file, plan, encoder));
    }
    return previews;
}

}  // namespace inlay::detail
