#include "image/decoder.hpp"

#include <algorithm>
#include <array>

#include "image/png/reader.hpp"
#include "image/readers.hpp"

namespace inlay {
namespace detail {
namespace {

struct Codec {
    bool (*recognises)(ByteSpan);
    Result<void> (*read)(ByteSpan, DecodeTarget&);
};

constexpr std::array<Codec, 6> codecs = {{
    {is_png, read_png},
    {is_jpeg, read_jpeg},
    {is_webp, read_webp},
    {is_gif, read_gif},
    {is_bmp, read_bmp},
    {is_tga, read_tga},
}};

const Codec* codec_for(ByteSpan file) {
    const auto codec = std::ranges::find_if(codecs, [&](Codec c) { return c.recognises(file); });
    return codec != codecs.end() ? &*codec : nullptr;
}

}  // namespace

bool looks_like_an_image(ByteSpan header) {
    return codec_for(header) != nullptr;
}

Result<ImageView> Decoder::decode(ByteSpan file, SizeCheck size_check) {
    target_.set_size_check(std::move(size_check));
    target_.take_warnings();
    if (const auto image = fast_png_.read(file, target_)) {
        warn_of_png_metadata(file, target_);
        return *image;
    }

    const Codec* codec = codec_for(file);
    if (codec == nullptr) return unreadable_type_error(file);
    if (const Result<void> read = codec->read(file, target_); !read) return read.error();
    return target_.view();
}

}  // namespace detail

Result<Image> decode_image(std::span<const std::uint8_t> file) {
    detail::Decoder decoder;
    const Result<ImageView> image = decoder.decode(file);
    if (!image) return image.error();
    return Image(*image);
}

}  // namespace inlay
