#include "image/gif/frame_decoder.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "image/decode_target.hpp"

namespace inlay::detail::gif {
namespace {

constexpr unsigned max_code_width = 12;
constexpr std::size_t max_codes = std::size_t{1} << max_code_width;

/// Where the string of an LZW code already stands in the output.
struct LzwString {
    std::uint32_t start;
    std::uint32_t length;
};

ByteSpan join_sub_blocks(ByteSpan sub_blocks, Buffer& buffer) {
    std::uint8_t* start = buffer.resize_for_overwrite(sub_blocks.size());
    std::uint8_t* end = start;
    for (ByteReader in(sub_blocks); !in.rest().empty();)
        end = std::ranges::copy(in.bytes(in.u8()), end).out;
    return {start, end};
}

/// May write up to 15 bytes too many.
void repeat_string(const std::uint8_t* source, std::size_t length, std::uint8_t* target) {
    using Block = std::array<std::uint8_t, 16>;
    store(target, load<Block>(source));
    for (std::size_t at = sizeof(Block); at < length; at += sizeof(Block))
        store(target + at, load<Block>(source + at));
    // The newest string ends with the first byte that was just written.
    target[length - 1] = source[length - 1];
}

/// Stops after `limit` bytes, or where the codes end. Nothing if one is invalid. `codes` must be
/// followed by a `Buffer`'s slack.
std::optional<ByteSpan> decode_lzw(ByteSpan codes, unsigned min_code_size, std::size_t limit,
                                   Buffer& buffer) {
    if (min_code_size < 1 || min_code_size >= max_code_width) return std::nullopt;
    const unsigned clear_code = 1U << min_code_size;
    const unsigned end_code = clear_code + 1;
    if (codes.size() <= limit / max_codes) limit = codes.size() * max_codes;

    // The alphabet goes before the output, so that a literal is a string like any other.
    std::uint8_t* output = buffer.resize_for_overwrite(clear_code + limit + max_codes);
    std::iota(output, output + clear_code, std::uint8_t{0});
    std::array<LzwString, max_codes> strings;
    for (unsigned code = 0; code < clear_code; ++code) strings[code] = {code, 1};

    std::uint32_t position = clear_code;
    unsigned next_code = end_code + 1;
    unsigned width = min_code_size + 1;
    for (std::size_t bit = 0; position < clear_code + limit && bit + width <= 8 * codes.size();) {
        const unsigned code =
            (load<std::uint32_t>(&codes[bit / 8]) >> (bit % 8)) & ((1U << width) - 1);
        bit += width;
        if (code == end_code) break;
        if (code == clear_code) {
            next_code = end_code + 1;
            width = min_code_size + 1;
            continue;
        }
        if (code >= next_code) return std::nullopt;
        const auto [start, length] = strings[code];
        repeat_string(output + start, length, output + position);
        if (next_code < max_codes) {
            // It takes in the first byte of the next code's string.
            strings[next_code++] = {position, length + 1};
            if (next_code > 1U << width) ++width;
        }
        position += length;
    }
    return ByteSpan(output + clear_code, std::min<std::size_t>(position - clear_code, limit));
}

/// Indices past the end of the colour table are transparent.
std::array<Rgba, 256> colours_of(const Frame& frame) {
    std::array<Rgba, 256> colours = {};
    for (std::size_t index = 0; index < frame.colour_table.size() / 3; ++index) {
        const ByteSpan rgb = frame.colour_table.subspan(3 * index);
        if (frame.transparent_index != index) colours[index] = {rgb[0], rgb[1], rgb[2], 255};
    }
    return colours;
}

}  // namespace

Result<bool> FrameDecoder::decompress(const Frame& frame) {
    if (frame.colour_table.empty()) return decode_error("GIF", "it has no colour table");
    const auto area = static_cast<std::size_t>(frame.rect.size().area());
    const std::optional<ByteSpan> indices =
        decode_lzw(join_sub_blocks(frame.data, codes_), frame.min_code_size, area, output_);
    if (!indices) return decode_error("GIF", "its compressed pixels are damaged");
    indices_ = *indices;
    return indices_.size() == area;
}

void FrameDecoder::draw(const Frame& frame, Size visible, Rgba* target,
                        std::ptrdiff_t pitch) const {
    const std::array<Rgba, 256> colours = colours_of(frame);
    ByteReader rows(indices_);
    const auto draw_pass = [&](int first_row, int step) {
        for (int y = first_row; y < frame.rect.height; y += step) {
            const ByteSpan indices = ByteReader(rows.bytes(frame.rect.width)).bytes(visible.width);
            if (y >= visible.height) continue;
            Rgba* row = target + (y * pitch);
            for (std::size_t x = 0; x < indices.size(); ++x) store(row + x, colours[indices[x]]);
            std::fill(row + indices.size(), row + visible.width, Rgba{});
        }
    };
    if (!frame.is_interlaced) return draw_pass(0, 1);
    draw_pass(0, 8);
    for (const int step : {8, 4, 2}) draw_pass(step / 2, step);
}

}  // namespace inlay::detail::gif
