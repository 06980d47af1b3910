// Version 2.0 of Khronos's KTX File Format Specification, and 1.3 of its Data Format Specification.

#include <zstd.h>

#include <new>

#include <fmt/format.h>

#include "image/texture/container_parts.hpp"

namespace inlay::detail::texture {
namespace {

constexpr std::int64_t ktx2_header_size = 80;
constexpr std::int64_t ktx2_level_entry_size = 24;

enum Supercompression : std::uint32_t { scheme_none, scheme_basis_lz, scheme_zstd, scheme_zlib };
constexpr int zstd_effort = 9;
/// At best, four bytes stand for a block of 128 KiB.
constexpr std::size_t max_zstd_ratio = 32'768;

constexpr std::size_t descriptor_flags_offset = 15;
constexpr int premultiplied_flag = 1;

/// The data format descriptor: its length, and one basic block.
Bytes describe_format(const TextureHeader& header) {
    constexpr int descriptor_version = 2;
    constexpr int bt709_primaries = 1;
    constexpr int color_channel = 0;
    constexpr int alpha_channel = 15;
    constexpr int linear_qualifier = 0x10;

    const BlockFormat& format = *header.format;
    const int samples = format.codec->has_alpha_half ? 2 : 1;
    const int block_size = 24 + (16 * samples);
    const int transfer = header.is_srgb ? 2 : 1;
    const int flags = header.is_premultiplied ? premultiplied_flag : 0;
    Bytes descriptor;
    append_words(descriptor, {4 + block_size, 0, descriptor_version | (block_size << 16)});
    append_words(descriptor, {format.codec->color_model | (bt709_primaries << 8) |
                              (transfer << 16) | (flags << 24)});
    append_words(descriptor, {(format.block.width - 1) | ((format.block.height - 1) << 8),
                              format.bytes_per_block, 0});

    const int bits = 8 * format.bytes_per_block / samples;
    const auto append_sample = [&](int first_bit, int channel) {
        append_words(descriptor,
                     {first_bit | ((bits - 1) << 16) | (channel << 24), 0, 0, 0xFFFF'FFFF});
    };
    if (samples == 2) append_sample(0, alpha_channel | (header.is_srgb ? linear_qualifier : 0));
    append_sample((samples - 1) * bits, color_channel);
    return descriptor;
}

void append_zstd(Bytes& file, ByteSpan level) {
    const std::size_t start = file.size();
    file.resize(start + ZSTD_compressBound(level.size()));
    const std::size_t size =
        ZSTD_compress(&file[start], file.size() - start, level.data(), level.size(), zstd_effort);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    file.resize(start + size);
}

WrittenTexture write_ktx2(const TextureHeader& header, std::span<const ByteSpan> levels) {
    const Bytes descriptor = describe_format(header);
    Bytes keys;
    append_key_value(keys, "KTXorientation", header.is_bottom_up ? "ru" : "rd");
    append_key_value(keys, "KTXwriter", "Inlay");
    const std::int64_t descriptor_offset =
        ktx2_header_size + (ktx2_level_entry_size * header.levels);

    WrittenTexture written;
    Bytes& file = written.file;
    append_bytes(file, bytes_of(ktx2_container.signature));
    // A typeSize of 1; then no depth, no array, one face.
    append_words(file, {header.format->vulkan.of(header.is_srgb), 1, header.size.width,
                        header.size.height, 0, 0, 1});
    append_words(file, {header.levels, header.is_supercompressed ? scheme_zstd : scheme_none});
    append_words(file, {descriptor_offset, std::ssize(descriptor),
                        descriptor_offset + std::ssize(descriptor), std::ssize(keys)});
    file.resize(static_cast<std::size_t>(descriptor_offset));
    append_bytes(file, descriptor);
    append_bytes(file, keys);

    // The smallest level comes first.
    written.offsets.resize(levels.size());
    for (std::size_t level = levels.size(); level-- > 0;) {
        if (!header.is_supercompressed)
            file.resize(padded_size(file.size(), header.format->bytes_per_block));
        const std::size_t offset = written.offsets[level] = file.size();
        (header.is_supercompressed ? append_zstd : append_bytes)(file, levels[level]);
        std::uint8_t* const entry = &file[ktx2_header_size + (ktx2_level_entry_size * level)];
        store<std::uint64_t>(entry, offset);
        store<std::uint64_t>(entry + 8, file.size() - offset);
        store<std::uint64_t>(entry + 16, levels[level].size());
    }
    return written;
}

Result<void> set_ktx2_format(TextureHeader& header, std::uint32_t code, std::uint32_t scheme) {
    const std::string_view title = ktx2_container.title;
    if (code == 0 || scheme == scheme_basis_lz) return unsupported_error(title, "Basis Universal");
    if (!set_format(header, &BlockFormat::vulkan, code))
        return unknown_format_error(title, fmt::format("Vulkan format {}", code));
    if (scheme == scheme_zlib) return unsupported_error(title, "supercompressed with zlib");
    if (scheme > scheme_zlib)
        return unsupported_error(title, fmt::format("supercompression scheme {}", scheme));
    header.is_supercompressed = scheme == scheme_zstd;
    return {};
}

Result<ParsedTexture> parse_ktx2(ByteSpan file) {
    const std::string_view title = ktx2_container.title;
    ByteReader reader(file, ktx2_container.signature.size());
    const auto read_u64 = [&] {
        const std::uint64_t low = reader.u32();
        return low | (std::uint64_t{reader.u32()} << 32U);
    };
    bool is_cut_short = false;
    const auto read_part = [&](auto read_number) {
        const std::uint64_t offset = read_number();
        const std::uint64_t size = read_number();
        is_cut_short = is_cut_short || reader.has_overrun() || offset > file.size() ||
                       size > file.size() - offset;
        return is_cut_short
                   ? ByteSpan{}
                   : file.subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
    };

    const std::uint32_t code = reader.u32();
    reader.skip(4);  // typeSize
    const TextureShape shape{.width = reader.u32(),
                             .height = reader.u32(),
                             .depth = reader.u32(),
                             .layers = reader.u32(),
                             .faces = reader.u32(),
                             .levels = reader.u32()};
    const std::uint32_t scheme = reader.u32();
    const ByteSpan descriptor = read_part([&] { return reader.u32(); });
    const ByteSpan keys = read_part([&] { return reader.u32(); });
    reader.skip(16);  // Only BasisLZ has global data.
    if (is_cut_short) return truncation_error(title);

    ParsedTexture texture;
    TextureHeader& header = texture.header;
    if (const Result<void> known = set_ktx2_format(header, code, scheme); !known)
        return known.error();
    if (const Result<void> shaped = set_shape(header, shape, title); !shaped) return shaped.error();
    header.is_premultiplied =
        (ByteReader(descriptor, descriptor_flags_offset).u8() & premultiplied_flag) != 0;
    header.is_bottom_up = find_key_value(keys, "KTXorientation").find('u') == 1;

    for (int level = 0; level < header.levels; ++level) {
        const ByteSpan stored = read_part(read_u64);
        const std::uint64_t size = read_u64();
        if (is_cut_short || reader.has_overrun()) return truncation_error(title);
        const bool can_be_whole = header.is_supercompressed ? size / max_zstd_ratio < stored.size()
                                                            : size == stored.size();
        if (size != level_size(header, level) || !can_be_whole)
            return level_size_error(title, level);
        texture.levels.push_back(stored);
    }
    return texture;
}

}  // namespace

int supercompression_version() {
    return static_cast<int>(ZSTD_versionNumber());
}

Result<Bytes> level_blocks(const ParsedTexture& texture, int level) {
    const ByteSpan stored = texture.levels[level];
    if (!texture.header.is_supercompressed) return Bytes(stored.begin(), stored.end());
    Bytes blocks(level_size(texture.header, level));
    if (ZSTD_decompress(blocks.data(), blocks.size(), stored.data(), stored.size()) !=
        blocks.size())
        return decode_error(ktx2_container.title, "its Zstandard data is damaged");
    return blocks;
}

constinit const Container ktx2_container{
    .name = "ktx2",
    .title = "KTX 2",
    .extension = ".ktx2",
    .media_type = "image/ktx2",
    .signature = "\xABKTX 20\xBB\r\n\x1A\n",
    .can_supercompress = true,
    .write = write_ktx2,
    .parse = parse_ktx2,
};

}  // namespace inlay::detail::texture
