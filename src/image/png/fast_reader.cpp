#include "image/png/fast_reader.hpp"

#include <array>
#include <cstring>
#include <utility>

#include <libdeflate.h>

#include "image/png/chunks.hpp"
#include "image/png/filters.hpp"
#include "image/png/format.hpp"
#include "io/huge_pages.hpp"

namespace inlay::detail {
namespace {

using png::Chunk;
using png::Colour;

struct PngContents {
    png::Header header;
    ByteSpan palette;
    ByteSpan transparency;
    ByteSpan compressed;
};

std::optional<Chunk> take_intact_chunk(ByteSpan& rest) {
    const std::optional<Chunk> chunk = png::take_chunk(rest);
    return chunk && chunk->is_intact() ? chunk : std::nullopt;
}

std::optional<png::Header> parse_ordinary_header(const std::optional<Chunk>& chunk) {
    if (!chunk || chunk->type != "IHDR") return std::nullopt;
    const std::optional<png::Header> header = png::parse_header(chunk->data);
    if (!header || header->is_interlaced || header->width - 1 >= max_image_side ||
        header->height - 1 >= max_image_side) {
        return std::nullopt;
    }
    return header->depth == 8 || header->colour == Colour::palette ? header : std::nullopt;
}

bool is_ignorable_chunk(const Chunk& chunk) {
    return chunk.is_ancillary() && chunk.type != "tRNS";
}

bool has_ordinary_palette(const PngContents& contents) {
    const std::size_t entries = contents.palette.size() / 3;
    if (contents.header.colour != Colour::palette) {
        return contents.palette.empty() && contents.transparency.empty();
    }
    return contents.palette.size() % 3 == 0 && entries >= 1 &&
           entries <= (1U << contents.header.depth) && contents.transparency.size() <= entries;
}

/// `idat_buffer` holds the compressed data when it spans several IDAT chunks.
std::optional<PngContents> parse_chunks(ByteSpan file, Bytes& idat_buffer) {
    if (!has_at(file, 0, png::signature)) return std::nullopt;
    ByteSpan rest = file.subspan(png::signature.size());
    const std::optional<png::Header> header = parse_ordinary_header(take_intact_chunk(rest));
    if (!header) return std::nullopt;

    PngContents contents;
    contents.header = *header;
    std::optional<Chunk> chunk = take_intact_chunk(rest);
    for (; chunk && chunk->type != "IDAT"; chunk = take_intact_chunk(rest)) {
        if (chunk->type == "PLTE" && contents.palette.data() == nullptr) {
            contents.palette = chunk->data;
        } else if (chunk->type == "tRNS" && contents.transparency.data() == nullptr &&
                   !contents.palette.empty()) {
            contents.transparency = chunk->data;
        } else if (!is_ignorable_chunk(*chunk)) {
            return std::nullopt;
        }
    }
    if (!chunk || !has_ordinary_palette(contents)) return std::nullopt;

    contents.compressed = chunk->data;
    idat_buffer.clear();
    for (chunk = take_intact_chunk(rest); chunk && chunk->type == "IDAT";
         chunk = take_intact_chunk(rest)) {
        if (idat_buffer.empty())
            idat_buffer.assign(contents.compressed.begin(), contents.compressed.end());
        idat_buffer.insert(idat_buffer.end(), chunk->data.begin(), chunk->data.end());
        contents.compressed = idat_buffer;
    }
    while (chunk && is_ignorable_chunk(*chunk)) chunk = take_intact_chunk(rest);
    if (!chunk || chunk->type != "IEND") return std::nullopt;
    return contents;
}

constexpr std::array unfilter_by_pixel_size = {png::unfilter_rows<1>, png::unfilter_rows<2>,
                                               png::unfilter_rows<3>, png::unfilter_rows<4>};

/// Indices past the end of the palette are opaque black, as in libpng.
std::array<Rgba, 256> palette_of(const PngContents& contents) {
    std::array<Rgba, 256> palette;
    palette.fill({0, 0, 0, 255});
    for (std::size_t index = 0; index < contents.palette.size() / 3; ++index) {
        const std::uint8_t* rgb = &contents.palette[3 * index];
        palette[index] = {rgb[0], rgb[1], rgb[2], 255};
        if (index < contents.transparency.size()) palette[index].a = contents.transparency[index];
    }
    return palette;
}

void expand_to_rgba(const std::uint8_t* scanlines, const PngContents& contents,
                    std::uint8_t* output) {
    const png::Header& header = contents.header;
    const auto expand = [&](const auto& pixel_at) {
        const auto width = std::size_t{header.width};
        const std::size_t pitch = header.row_size(header.width) + 1;
        for (std::uint32_t y = header.height; y > 0;
             --y, scanlines += pitch, output += width * sizeof(Rgba)) {
            for (std::size_t x = 0; x < width; ++x)
                store(output + (x * sizeof(Rgba)), pixel_at(scanlines, x));
        }
    };
    using Row = const std::uint8_t*;
    constexpr std::uint32_t opaque = 0xFF00'0000;
    constexpr std::uint32_t greys = 0x01'0101;

    if (header.colour == Colour::rgb) {
        expand([](Row row, std::size_t x) { return load<std::uint32_t>(row + (3 * x)) | opaque; });
    } else if (header.colour == Colour::grey) {
        expand([](Row row, std::size_t x) { return (row[x] * greys) | opaque; });
    } else if (header.colour == Colour::grey_alpha) {
        expand([](Row row, std::size_t x) {
            return (row[2 * x] * greys) | (std::uint32_t{row[(2 * x) + 1]} << 24U);
        });
    } else if (const auto palette = palette_of(contents); header.depth == 8) {
        expand([&](Row row, std::size_t x) { return palette[row[x]]; });
    } else {
        expand([&, depth = header.depth](Row row, std::size_t x) {
            const std::size_t bit = x * depth;
            return palette[(unsigned{row[bit / 8]} >> (8 - depth - (bit % 8))) &
                           ((1U << depth) - 1)];
        });
    }
}

}  // namespace

void FastPngReader::FreeDecompressor::operator()(libdeflate_decompressor* inflater) const {
    libdeflate_free_decompressor(inflater);
}

std::optional<ImageView> FastPngReader::read(ByteSpan file, DecodeTarget& target) {
    const std::optional<PngContents> contents = parse_chunks(file, idat_buffer_);
    if (!contents) return std::nullopt;
    const png::Header& header = contents->header;
    const ByteSpan compressed = contents->compressed;
    const std::size_t pitch = header.row_size(header.width) + 1;
    const std::size_t size = pitch * header.height;
    const bool has_alpha = header.has_alpha() || !contents->transparency.empty();
    if (std::cmp_greater(size, png::max_deflate_ratio * std::ssize(compressed)) ||
        !target.accept_header({"PNG", header.width, header.height,
                               std::int64_t{header.width} * header.height, has_alpha})) {
        return std::nullopt;
    }

    if (!inflater_) inflater_.reset(libdeflate_alloc_decompressor());
    std::uint8_t* zeros = scanlines_.resize_for_overwrite(pitch + size);
    advise_huge_pages(zeros, pitch + size);
    std::memset(zeros, 0, pitch);
    std::uint8_t* first_row = zeros + pitch + 1;
    if (!inflater_ ||
        libdeflate_zlib_decompress(inflater_.get(), compressed.data(), compressed.size(),
                                   zeros + pitch, size, nullptr) != LIBDEFLATE_SUCCESS ||
        !unfilter_by_pixel_size[header.channels() - 1](first_row, header.row_size(header.width),
                                                       target.size().height)) {
        return std::nullopt;
    }

    if (header.colour == Colour::rgba) return ImageView(first_row, target.size(), pitch);
    expand_to_rgba(first_row, *contents, target.allocate().data());
    return target.view();
}

}  // namespace inlay::detail
