#include "support/other_images.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

#include <jpeglib.h>
#include <webp/encode.h>
#include <webp/mux.h>

namespace inlay::test {
namespace {

void append(Bytes& file, std::initializer_list<int> values, int bytes_each = 1) {
    for (const int value : values) {
        for (int byte = 0; byte < bytes_each; ++byte)
            file.push_back(static_cast<std::uint8_t>(value >> (8 * byte)));
    }
}

}  // namespace

Bytes jpeg_file(Size size, Rgba colour, JpegKind kind) {
    jpeg_compress_struct info{};
    jpeg_error_mgr errors{};
    info.err = jpeg_std_error(&errors);
    jpeg_create_compress(&info);
    unsigned char* data = nullptr;
    unsigned long length = 0;
    jpeg_mem_dest(&info, &data, &length);
    info.image_width = size.width;
    info.image_height = size.height;
    info.input_components = kind == JpegKind::grey ? 1 : 4;
    constexpr std::array spaces = {JCS_EXT_RGBX, JCS_EXT_RGBX, JCS_GRAYSCALE, JCS_CMYK};
    info.in_color_space = spaces[static_cast<std::size_t>(kind)];
    jpeg_set_defaults(&info);
    jpeg_set_quality(&info, 100, TRUE);
    if (kind == JpegKind::progressive) jpeg_simple_progression(&info);

    jpeg_start_compress(&info, TRUE);
    Image row({size.width, 1},
              kind == JpegKind::grey ? Rgba{colour.r, colour.r, colour.r, colour.r} : colour);
    auto* samples = reinterpret_cast<JSAMPROW>(row.pixels().data());
    for (int y = 0; y < size.height; ++y) jpeg_write_scanlines(&info, &samples, 1);
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    Bytes file(data, data + length);
    std::free(data);
    return file;
}

Bytes webp_file(const Image& image) {
    const auto [width, height] = image.size();
    std::uint8_t* data = nullptr;
    const std::size_t length =
        WebPEncodeLosslessRGBA(reinterpret_cast<const std::uint8_t*>(image.pixels().data()), width,
                               height, 4 * width, &data);
    Bytes file(data, data + length);
    WebPFree(data);
    return file;
}

Bytes animated_webp_file(const Image& first, const Image& second) {
    WebPMux* mux = WebPMuxNew();
    for (const Image* image : {&first, &second}) {
        const Bytes still = webp_file(*image);
        WebPMuxFrameInfo frame{};
        frame.bitstream = {still.data(), still.size()};
        frame.duration = 100;
        frame.id = WEBP_CHUNK_ANMF;
        frame.blend_method = WEBP_MUX_NO_BLEND;
        WebPMuxPushFrame(mux, &frame, 1);
    }
    const WebPMuxAnimParams animation{};
    WebPMuxSetAnimationParams(mux, &animation);
    WebPData data{};
    WebPMuxAssemble(mux, &data);
    WebPMuxDelete(mux);
    Bytes file(data.bytes, data.bytes + data.size);
    WebPDataClear(&data);
    return file;
}

Bytes bmp_file(const Image& image) {
    const auto [width, height] = image.size();
    Bytes file = {'B', 'M'};
    append(file, {0, 0, 54, 40, width, height}, 4);
    append(file, {1, 24}, 2);
    append(file, {0, 0, 0, 0, 0, 0}, 4);
    for (int y = height - 1; y >= 0; --y) {
        for (const Rgba pixel : image.view().row(y)) append(file, {pixel.b, pixel.g, pixel.r});
        file.resize(file.size() + (width % 4));
    }
    return file;
}

Bytes tga_file(const Image& image, unsigned corner, bool run_length_coded) {
    const auto [width, height] = image.size();
    Bytes file;
    append(file, {0, 0, run_length_coded ? 10 : 2, 0, 0, 0, 0, 0});
    append(file, {0, 0, width, height}, 2);
    append(file, {32, static_cast<int>(8 | (corner << 4U))});
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Rgba pixel = image.at((corner & 1U) != 0 ? width - 1 - x : x,
                                        (corner & 2U) != 0 ? y : height - 1 - y);
            if (run_length_coded) file.push_back(0x80);
            append(file, {pixel.b, pixel.g, pixel.r, pixel.a});
        }
    }
    return file;
}

Bytes gif_file() {
    Bytes file = {'G', 'I', 'F', '8', '9', 'a', 3, 0, 2, 0, 0x81, 3, 0};
    append(file, {255, 0, 0, 9, 9, 9, 0, 255, 0, 0, 0, 255});
    for (const auto [left, right] : {std::array{0, 1}, std::array{2, 2}}) {
        append(file, {0x21, 0xF9, 4, 1, 0, 0, 1, 0});
        append(file, {0x2C, 0, 0, 0, 0, 2, 0, 1, 0, 0, 2, 2});
        // Three bits each: clear, two pixels, end.
        append(file, {4 | (left << 3) | (right << 6) | (5 << 9)}, 2);
        file.push_back(0);
    }
    file.push_back(0x3B);
    return file;
}

}  // namespace inlay::test
