// TGA, after Truevision's specification, version 2.0.

#include <algorithm>
#include <optional>
#include <vector>

#include "image/byte_reader.hpp"
#include "image/pixels.hpp"
#include "image/readers.hpp"

namespace inlay::detail {
namespace {

constexpr std::size_t tga_header_size = 18;

struct TgaHeader {
    enum class Type : std::uint8_t { colour_mapped = 1, true_colour = 2, grey = 3 };

    explicit TgaHeader(ByteSpan file)
        : id_size(file[0]),
          map_type(file[1]),
          type(static_cast<Type>(file[2] & ~8U)),
          is_run_length_coded((file[2] & 8U) != 0),
          first_map_index(load<std::uint16_t>(&file[3])),
          map_size(map_type == 1 ? load<std::uint16_t>(&file[5]) : 0),
          map_depth(file[7]),
          size{load<std::uint16_t>(&file[12]), load<std::uint16_t>(&file[14])},
          depth(file[16]),
          descriptor(file[17]) {}

    [[nodiscard]] bool is_mapped() const { return type == Type::colour_mapped; }
    [[nodiscard]] unsigned attribute_bits() const { return descriptor & 0x0FU; }
    [[nodiscard]] bool is_right_to_left() const { return (descriptor & 0x10U) != 0; }
    [[nodiscard]] bool is_top_down() const { return (descriptor & 0x20U) != 0; }

    std::size_t id_size;
    unsigned map_type;
    Type type;
    bool is_run_length_coded;
    std::size_t first_map_index;
    std::size_t map_size;
    unsigned map_depth;
    Size size;
    unsigned depth;
    unsigned descriptor;
};

/// What the attribute bits of each pixel mean, numbered as in the extension area.
enum class TgaAlpha : std::uint8_t { none, ignored, undefined, straight, premultiplied };

std::optional<TgaAlpha> alpha_in_extension_area(ByteSpan file) {
    constexpr std::size_t footer_size = 26;
    constexpr std::size_t area_size = 495;
    if (file.size() < footer_size || !has_at(file.last(footer_size), 8, "TRUEVISION-XFILE"))
        return std::nullopt;
    const std::size_t offset = ByteReader(file.last(footer_size)).u32();
    const ByteSpan area = ByteReader(file, offset).bytes(area_size);
    if (offset < tga_header_size || area.size() < area_size ||
        load<std::uint16_t>(area.data()) < area_size || area.back() > 4) {
        return std::nullopt;
    }
    return TgaAlpha{area.back()};
}

/// Writers are careless with the count of attribute bits. Many leave it 0 over a real 8-bit alpha
/// channel, and many set it to 1 over 16-bit pixels whose top bit they never set.
TgaAlpha alpha_of(const TgaHeader& header, ByteSpan file) {
    const unsigned depth = header.is_mapped() ? header.map_depth : header.depth;
    const bool has_one_bit = depth == 16 && header.type != TgaHeader::Type::grey;
    const bool is_declared = header.attribute_bits() > 0;
    const TgaAlpha stated = alpha_in_extension_area(file).value_or(TgaAlpha::undefined);
    if (stated != TgaAlpha::undefined) return stated;
    if (has_one_bit) return is_declared ? TgaAlpha::undefined : TgaAlpha::none;
    return is_declared ? TgaAlpha::straight : TgaAlpha::undefined;
}

Rgba read_tga_colour(ByteReader& in, unsigned depth, bool is_grey) {
    const std::uint32_t value = in.number((depth + 7) / 8);
    const auto byte = [&](unsigned index) {
        return static_cast<std::uint8_t>(value >> (8 * index));
    };
    const auto five_bits = [&](unsigned index) {
        return static_cast<std::uint8_t>(((value >> (5 * index)) & 31U) * 255 / 31);
    };
    if (depth == 32) return {byte(2), byte(1), byte(0), byte(3)};
    if (depth == 24) return {byte(2), byte(1), byte(0), 255};
    if (depth == 8) return {byte(0), byte(0), byte(0), 255};
    if (depth == 16 && is_grey) return {byte(0), byte(0), byte(0), byte(1)};
    const bool is_opaque = depth == 15 || value >= 0x8000;
    return {five_bits(2), five_bits(1), five_bits(0),
            static_cast<std::uint8_t>(is_opaque ? 255 : 0)};
}

/// Fills `pixels` in the file's order, as a packet may run on from one row to the next.
void read_tga_pixels(ByteReader& in, const TgaHeader& header, std::span<const Rgba> map,
                     std::span<Rgba> pixels) {
    const auto next_pixel = [&] {
        if (!header.is_mapped())
            return read_tga_colour(in, header.depth, header.type == TgaHeader::Type::grey);
        const std::size_t index = in.number((header.depth + 7) / 8) - header.first_map_index;
        return map[index < map.size() ? index : 0];
    };
    if (!header.is_run_length_coded) {
        std::ranges::generate(pixels, next_pixel);
        return;
    }
    while (!pixels.empty() && !in.has_overrun()) {
        const unsigned packet = in.u8();
        const auto run = pixels.first(std::min<std::size_t>((packet & 0x7FU) + 1, pixels.size()));
        if (packet >= 0x80) {
            std::ranges::fill(run, next_pixel());
        } else {
            std::ranges::generate(run, next_pixel);
        }
        pixels = pixels.subspan(run.size());
    }
}

void apply_tga_alpha(TgaAlpha alpha, std::span<Rgba> pixels) {
    switch (alpha) {
        case TgaAlpha::none:
        case TgaAlpha::ignored: return make_opaque(pixels);
        case TgaAlpha::undefined: return make_opaque_if_invisible(pixels);
        case TgaAlpha::straight: return;
        case TgaAlpha::premultiplied: return unpremultiply_pixels(pixels);
    }
}

void move_origin_to_top_left(const TgaHeader& header, std::span<Rgba> pixels) {
    // Reversing the whole image flips it both ways.
    if (!header.is_top_down()) std::ranges::reverse(pixels);
    if (header.is_right_to_left() != header.is_top_down()) return;
    for (std::size_t at = 0; at < pixels.size(); at += header.size.width)
        std::ranges::reverse(pixels.subspan(at, header.size.width));
}

}  // namespace

// TGA has no signature; it is recognised by a header whose fields are consistent.
bool is_tga(ByteSpan file) {
    if (file.size() < tga_header_size) return false;
    const auto is_colour_depth = [](unsigned depth) {
        return depth == 15 || depth == 16 || depth == 24 || depth == 32;
    };
    const TgaHeader header(file);
    const bool has_valid_map = header.map_type == 1 ? is_colour_depth(header.map_depth)
                                                    : header.map_type == 0 && !header.is_mapped();
    return header.type >= TgaHeader::Type::colour_mapped && header.type <= TgaHeader::Type::grey &&
           has_valid_map && header.size.area() > 0 &&
           (header.depth == 8 || is_colour_depth(header.depth)) && header.descriptor < 64;
}

Result<void> read_tga(ByteSpan file, DecodeTarget& target) {
    const TgaHeader header(file);
    const std::int64_t pixel_size = (header.depth + 7) / 8;
    const std::int64_t max_pixels = header.is_run_length_coded
                                        ? std::int64_t{128} * std::ssize(file) / (1 + pixel_size)
                                        : std::ssize(file) / pixel_size;
    Result<void> accepted =
        target.accept_header({"TGA", header.size.width, header.size.height, max_pixels});
    if (!accepted) return accepted;
    if (header.is_mapped() && header.map_size == 0)
        return decode_error("TGA", "its colour map is empty");

    ByteReader in(file, tga_header_size + header.id_size);
    std::vector<Rgba> map(header.map_size);
    std::ranges::generate(map, [&] { return read_tga_colour(in, header.map_depth, false); });
    const std::span<Rgba> pixels = target.allocate_pixels();
    read_tga_pixels(in, header, map, pixels);
    if (in.has_overrun()) return truncation_error("TGA");

    apply_tga_alpha(alpha_of(header, file), pixels);
    move_origin_to_top_left(header, pixels);
    return {};
}

}  // namespace inlay::detail
