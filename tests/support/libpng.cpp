#include "support/libpng.hpp"

#include <algorithm>
#include <stdexcept>

#include <png.h>

namespace inlay::test {
namespace {

[[noreturn]] void throw_error(png_structp /*png*/, png_const_charp message) {
    throw std::runtime_error(message);
}

void ignore_warning(png_structp /*png*/, png_const_charp /*message*/) {}

void read_from_span(png_structp png, png_bytep target, std::size_t count) {
    auto& rest = *static_cast<std::span<const std::uint8_t>*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "cut short");
    std::copy_n(rest.begin(), count, target);
    rest = rest.subspan(count);
}

void append_to_bytes(png_structp png, png_bytep data, std::size_t count) {
    auto& file = *static_cast<Bytes*>(png_get_io_ptr(png));
    file.insert(file.end(), data, data + count);
}

Image read_whole(png_structp png, png_infop info) {
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_STRIP_16 | PNG_TRANSFORM_GRAY_TO_RGB,
                 nullptr);
    Image image({static_cast<int>(png_get_image_width(png, info)),
                 static_cast<int>(png_get_image_height(png, info))});
    const int channels = png_get_channels(png, info);
    for (int y = 0; y < image.size().height; ++y) {
        const std::uint8_t* pixel = png_get_rows(png, info)[y];
        for (int x = 0; x < image.size().width; ++x, pixel += channels) {
            image.at(x, y) = {pixel[0], pixel[1], pixel[2],
                              channels == 4 ? pixel[3] : std::uint8_t{255}};
        }
    }
    return image;
}

}  // namespace

std::optional<Image> libpng_decode(std::span<const std::uint8_t> file) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file, read_from_span);
    std::optional<Image> image;
    try {
        image = read_whole(png, info);
    } catch (const std::runtime_error&) {
        image.reset();
    }
    png_destroy_read_struct(&png, &info, nullptr);
    return image;
}

Bytes libpng_encode(const PngRecipe& recipe) {
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    Bytes file;
    png_set_write_fn(png, &file, append_to_bytes, [](png_structp) {});
    png_set_compression_buffer_size(png, recipe.chunk_size);
    if (recipe.filter) png_set_filter(png, 0, PNG_FILTER_NONE << *recipe.filter);
    png_set_IHDR(png, info, recipe.size.width, recipe.size.height, recipe.depth, recipe.colour_type,
                 recipe.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
    if (!recipe.palette.empty()) {
        png_set_PLTE(png, info, reinterpret_cast<png_const_colorp>(recipe.palette.data()),
                     static_cast<int>(recipe.palette.size() / 3));
    }
    png_write_info(png, info);
    if (!recipe.transparency.empty()) {
        png_write_chunk(png, reinterpret_cast<png_const_bytep>("tRNS"), recipe.transparency.data(),
                        recipe.transparency.size());
    }
    const std::size_t pitch = png_get_rowbytes(png, info);
    for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
        for (std::size_t at = 0; at < recipe.rows.size(); at += pitch)
            png_write_row(png, &recipe.rows[at]);
    }
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

Bytes libpng_encode(const Image& image) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.pixels().data());
    return libpng_encode(
        {.size = image.size(), .rows = Bytes(bytes, bytes + image.pixels().size_bytes())});
}

}  // namespace inlay::test
