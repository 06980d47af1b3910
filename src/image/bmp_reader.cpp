// BMP, with every header from OS/2's BITMAPCOREHEADER to Windows's BITMAPV5HEADER.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include <fmt/format.h>

#include "image/byte_reader.hpp"
#include "image/pixels.hpp"
#include "image/readers.hpp"

namespace inlay::detail {
namespace {

constexpr std::size_t bmp_file_header_size = 14;
constexpr std::size_t core_header_size = 12;

enum class BmpCompression : std::uint32_t {
    none,
    rle8,
    rle4,
    bit_fields,
    jpeg,
    png,
    alpha_bit_fields
};

/// One channel of a pixel of 16 to 32 bits.
class BitField {
public:
    explicit BitField(std::uint32_t mask = 0)
        : shift_(mask == 0 ? 0 : std::countr_zero(mask)), max_(mask >> shift_) {}

    [[nodiscard]] bool empty() const { return max_ == 0; }
    [[nodiscard]] bool is_contiguous() const { return (max_ & (max_ + 1)) == 0; }

    /// The nearest 8-bit level.
    [[nodiscard]] std::uint8_t level(std::uint32_t pixel) const {
        const std::uint64_t value = (pixel >> shift_) & max_;
        if (max_ == 255 || max_ == 0) return static_cast<std::uint8_t>(value);
        return static_cast<std::uint8_t>(((value * 255) + (max_ / 2)) / max_);
    }

private:
    int shift_;
    std::uint32_t max_;
};

struct BmpHeader {
    std::int64_t width = 0;
    std::int64_t height = 0;
    bool is_top_down = false;
    unsigned depth = 0;
    BmpCompression compression = BmpCompression::none;
    /// Red, green, blue and alpha.
    std::array<BitField, 4> fields;
    /// Indices past the file's palette are black.
    std::array<Rgba, 256> palette;
    /// The rest of the file, from the first pixel.
    ByteSpan data;

    [[nodiscard]] bool is_indexed() const { return depth > 0 && depth <= 8; }
    [[nodiscard]] bool has_masks() const {
        return compression == BmpCompression::bit_fields ||
               compression == BmpCompression::alpha_bit_fields;
    }
    /// In OS/2's numbering, JPEG's number with 24 bits is RLE24.
    [[nodiscard]] bool is_run_length_coded() const {
        return (compression == BmpCompression::rle8 && depth == 8) ||
               (compression == BmpCompression::rle4 && depth == 4) ||
               (compression == BmpCompression::jpeg && depth == 24 && !is_jpeg(data));
    }
    [[nodiscard]] bool is_uncompressed() const {
        if (depth == 16 || depth == 24 || depth == 32)
            return compression == BmpCompression::none || has_masks();
        return compression == BmpCompression::none && is_indexed() && std::has_single_bit(depth);
    }
    [[nodiscard]] std::size_t bytes_for(std::uint64_t pixels) const {
        return static_cast<std::size_t>(((pixels * depth) + 7) / 8);
    }
    [[nodiscard]] std::size_t pitch() const { return (bytes_for(width) + 3) / 4 * 4; }

    /// Pixel `index` of those packed in `bytes`.
    [[nodiscard]] Rgba pixel(ByteSpan bytes, std::size_t index) const {
        const std::size_t bit = index * depth;
        if (is_indexed())
            return palette[(unsigned{bytes[bit / 8]} >> (8 - depth - (bit % 8))) &
                           ((1U << depth) - 1)];
        const std::uint32_t value = ByteReader(bytes, bit / 8).number(depth / 8);
        return {fields[0].level(value), fields[1].level(value), fields[2].level(value),
                fields[3].empty() ? std::uint8_t{255} : fields[3].level(value)};
    }

    /// The row that comes at `index` in the file.
    [[nodiscard]] std::span<Rgba> row(std::span<Rgba> pixels, std::int64_t index) const {
        const std::int64_t y = is_top_down ? index : height - 1 - index;
        return pixels.subspan(static_cast<std::size_t>(y * width), static_cast<std::size_t>(width));
    }
};

/// Sets the bit fields, and returns where they end. Masks start at the same place whether they are
/// part of the header or follow it.
std::size_t read_bit_fields(ByteSpan file, std::size_t header_size, BmpHeader& header) {
    constexpr std::size_t masks_offset = bmp_file_header_size + 40;
    ByteReader in(file, masks_offset);
    std::array masks = {in.u32(), in.u32(), in.u32(), in.u32()};
    const bool has_alpha_mask =
        header_size >= 56 || header.compression == BmpCompression::alpha_bit_fields;
    if (!has_alpha_mask) masks[3] = 0;
    if (!header.has_masks() && header.depth == 16) {
        masks = {0x7C00, 0x03E0, 0x001F, header_size >= 108 ? masks[3] & 0x8000U : 0};
    } else if (!header.has_masks()) {
        masks = {0xFF'0000, 0xFF00, 0xFF, 0xFF00'0000};
    }
    if (header.depth < 32) masks[3] &= (1U << header.depth) - 1;
    std::ranges::transform(masks, header.fields.begin(), [](auto mask) { return BitField(mask); });
    return header.has_masks() ? masks_offset + (has_alpha_mask ? 16 : 12) : 0;
}

void read_bmp_palette(ByteSpan bytes, std::size_t entry_size, BmpHeader& header) {
    header.palette.fill({0, 0, 0, 255});
    const std::size_t count = std::min(bytes.size() / entry_size, header.palette.size());
    for (std::size_t index = 0; index < count; ++index) {
        const ByteSpan entry = bytes.subspan(index * entry_size);
        header.palette[index] = {entry[2], entry[1], entry[0], 255};
    }
}

Result<BmpHeader> read_bmp_header(ByteSpan file) {
    std::size_t data_offset = load<std::uint32_t>(&file[10]);
    const std::size_t header_size = load<std::uint32_t>(&file[bmp_file_header_size]);
    const bool is_core = header_size == core_header_size;

    // The fields that a short header lacks read as 0, which is their default.
    ByteReader in(ByteReader(file, bmp_file_header_size).bytes(header_size), 4);
    const auto read_side = [&]() -> std::int64_t {
        return is_core ? in.u16() : static_cast<std::int32_t>(in.u32());
    };
    BmpHeader header;
    header.width = read_side();
    const std::int64_t signed_height = read_side();
    header.height = std::abs(signed_height);
    header.is_top_down = signed_height < 0;
    in.skip(2);
    header.depth = in.u16();
    header.compression = BmpCompression{in.u32()};
    in.skip(12);
    std::size_t colours = in.u32();
    if (colours == 0 && header.is_indexed()) colours = std::size_t{1} << header.depth;

    const std::size_t palette_offset =
        std::max(bmp_file_header_size + header_size, read_bit_fields(file, header_size, header));
    const std::size_t entry_size = is_core ? 3 : 4;
    if (data_offset == 0) data_offset = palette_offset + (colours * entry_size);
    if (data_offset > file.size()) return truncation_error("BMP");
    if (data_offset < palette_offset + (header.is_indexed() ? entry_size : 0))
        return decode_error("BMP", "its pixels start inside its header or palette");

    // The count of colours is often wrong, so the palette is all that precedes the pixels.
    read_bmp_palette(file.first(data_offset).subspan(palette_offset), entry_size, header);
    header.data = file.subspan(data_offset);
    return header;
}

Result<void> read_bmp_rows(const BmpHeader& header, DecodeTarget& target) {
    if (!std::ranges::all_of(header.fields, &BitField::is_contiguous) ||
        std::ranges::all_of(std::span(header.fields).first(3), &BitField::empty)) {
        return decode_error("BMP", "its colour masks are invalid");
    }
    Result<void> accepted =
        target.accept_header({"BMP", header.width, header.height,
                              std::int64_t{8} * std::ssize(header.data) / header.depth});
    if (!accepted) return accepted;
    // Some writers leave out the last row's padding.
    if (header.data.size() <
        ((header.height - 1) * header.pitch()) + header.bytes_for(header.width))
        return truncation_error("BMP");

    const std::span<Rgba> pixels = target.allocate_pixels();
    for (std::int64_t y = 0; y < header.height; ++y) {
        const ByteSpan bytes = header.data.subspan(static_cast<std::size_t>(y) * header.pitch());
        for (std::size_t x = 0; Rgba & pixel : header.row(pixels, y))
            pixel = header.pixel(bytes, x++);
    }
    // Without a mask the spare bits are officially unused, but many writers keep alpha there.
    if (!header.has_masks()) make_opaque_if_invisible(pixels);
    return {};
}

/// RLE4, RLE8 and RLE24. Pixels that the codes skip are transparent, as in browsers.
class BmpRunDecoder {
public:
    BmpRunDecoder(const BmpHeader& header, std::span<Rgba> pixels)
        : header_(header), pixels_(pixels), in_(header.data) {}

    Result<void> decode() {
        std::ranges::fill(pixels_, Rgba{});
        // The end-of-bitmap code is not needed once the last pixel is drawn.
        while (y_ < header_.height - (x_ >= header_.width ? 1 : 0)) {
            const bool is_valid = decode_next();
            if (in_.has_overrun()) return truncation_error("BMP");
            if (!is_valid) return decode_error("BMP", "its runs do not fit its rows");
        }
        return {};
    }

private:
    enum Escape : std::uint8_t { end_of_line, end_of_bitmap, delta };

    bool decode_next() {
        if (const std::size_t count = in_.u8(); count > 0)
            return draw(in_.bytes(header_.bytes_for(1)), count, header_.depth == 4 ? 2 : 1);

        const std::size_t code = in_.u8();
        if (code == end_of_line) {
            x_ = 0;
            ++y_;
        } else if (code == end_of_bitmap) {
            y_ = header_.height;
        } else if (code == delta) {
            x_ += in_.u8();
            y_ += in_.u8();
        } else {
            const ByteSpan literals = in_.bytes(header_.bytes_for(code));
            if (!in_.rest().empty()) in_.skip(literals.size() % 2);
            return draw(literals, code, code);
        }
        return true;
    }

    /// Repeats the first `period` pixels of `bytes`. Some writers also encode a row's padding.
    bool draw(ByteSpan bytes, std::size_t count, std::size_t period) {
        constexpr std::int64_t max_padding = 7;
        if (in_.has_overrun() || x_ >= header_.width + max_padding) return false;
        const std::span<Rgba> row = header_.row(pixels_, y_);
        for (std::size_t index = 0; index < count; ++index, ++x_) {
            if (x_ < header_.width)
                row[static_cast<std::size_t>(x_)] = header_.pixel(bytes, index % period);
        }
        return true;
    }

    const BmpHeader& header_;
    std::span<Rgba> pixels_;
    ByteReader in_;
    std::int64_t x_ = 0;
    std::int64_t y_ = 0;
};

}  // namespace

// Text can start with "BM" too, so the size of the DIB header must be a known one. OS/2's second
// header may end after any field.
bool is_bmp(ByteSpan file) {
    if (file.size() < bmp_file_header_size + core_header_size || !has_at(file, 0, "BM"))
        return false;
    const auto size = load<std::uint32_t>(&file[bmp_file_header_size]);
    return size == core_header_size || (size >= 16 && size <= 64 && size % 2 == 0) || size == 108 ||
           size == 124;
}

Result<void> read_bmp(ByteSpan file, DecodeTarget& target) {
    const Result<BmpHeader> header = read_bmp_header(file);
    if (!header) return header.error();
    if (header->is_uncompressed()) return read_bmp_rows(*header, target);
    if (header->is_run_length_coded()) {
        const Result<void> accepted = target.accept_header(
            {"BMP", header->width, header->height, max_sparse_pixels(header->data)});
        return accepted ? BmpRunDecoder(*header, target.allocate_pixels()).decode() : accepted;
    }
    if (header->compression == BmpCompression::png && is_png(header->data))
        return read_png(header->data, target);
    if (header->compression == BmpCompression::jpeg && is_jpeg(header->data))
        return read_jpeg(header->data, target);
    return unsupported_error("BMP",
                             fmt::format("{} bits a pixel with compression {}", header->depth,
                                         static_cast<std::uint32_t>(header->compression)));
}

}  // namespace inlay::detail
