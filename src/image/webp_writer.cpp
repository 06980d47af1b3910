#include "image/webp_writer.hpp"

#include <webp/encode.h>

namespace inlay::detail {
namespace {

int append_to_file(const std::uint8_t* bytes, std::size_t count, const WebPPicture* picture) {
    Bytes& file = *static_cast<Bytes*>(picture->custom_ptr);
    file.insert(file.end(), bytes, bytes + count);
    return 1;
}

}  // namespace

Result<Bytes> write_webp(const Image& image) {
    const auto [width, height] = image.size();
    if (!image.size().fits_in({WEBP_MAX_DIMENSION, WEBP_MAX_DIMENSION})) {
        return Error{ErrorCode::limit_exceeded,
                     "a WebP page has at most 16383 pixels a side; use smaller pages, or PNG"};
    }
    Bytes file;
    WebPConfig config;
    WebPPicture picture;
    // Of 9. Pages are encoded on every edit, so time counts for more than the last few bytes.
    constexpr int level = 3;
    bool is_written = WebPConfigInit(&config) != 0 && WebPPictureInit(&picture) != 0 &&
                      WebPConfigLosslessPreset(&config, level) != 0;
    if (is_written) {
        config.exact = 1;
        picture.use_argb = 1;
        picture.width = width;
        picture.height = height;
        picture.writer = append_to_file;
        picture.custom_ptr = &file;
        const auto* pixels = reinterpret_cast<const std::uint8_t*>(image.pixels().data());
        is_written = WebPPictureImportRGBA(&picture, pixels, 4 * width) != 0 &&
                     WebPEncode(&config, &picture) != 0;
        WebPPictureFree(&picture);
    }
    if (is_written) return file;
    return Error{
        ErrorCode::limit_exceeded,
        "libwebp could not encode a page, most likely for lack of memory; use smaller pages"};
}

int webp_writer_version() {
    return WebPGetEncoderVersion();
}

}  // namespace inlay::detail
