#include "atlas/options/page_options.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include <fmt/format.h>

#include "atlas/options/values.hpp"
#include "atlas/output/page_encoders.hpp"
#include "text/escape.hpp"

namespace inlay::detail {
namespace {

Error page_option_error(std::string cause, std::string remedy) {
    return make_error(Code::invalid_option, std::move(cause), std::move(remedy));
}

/// "a", "a or b", "a, b or c".
std::string alternatives(std::vector<std::string> items) {
    const std::string last = std::move(items.back());
    items.pop_back();
    return items.empty() ? last : joined(items, ", ") + " or " + last;
}

Result<const texture::BlockFormat*> block_format_of(const LossyCoding& coding,
                                                    const PageEncoding& encoding) {
    const texture::BlockCodec* codec =
        encoding.compression ? codec_of(*encoding.compression) : coding.default_codec;
    if (codec == nullptr) return page_option_error("the compression is unknown", "choose another");
    const texture::Container& container = *coding.container;
    if (!container.can_hold(codec->formats.front())) {
        return page_option_error(
            fmt::format("a {} file cannot hold {}", container.title, codec->title),
            fmt::format(R"(use `compression = "{}"`, or `image_format = "{}"`)",
                        coding.default_codec->name, ktx_encoder.name));
    }
    if (!encoding.block) return &codec->formats.front();
    if (const texture::BlockFormat* format = codec->find_format(*encoding.block)) return format;
    std::vector<std::string> sizes;
    for (const texture::BlockFormat& format : codec->formats)
        sizes.push_back(to_text(format.block));
    return page_option_error(
        fmt::format("{} has no blocks of {}", codec->title, to_text(*encoding.block)),
        sizes.size() > 1 ? fmt::format("use {} for `block`", alternatives(sizes))
                         : "drop `block`, which is for ASTC");
}

PageEncoding encoding_in(const AtlasOptions& options) {
    return {options.quality, options.dither, options.compression, options.block,
            options.flip_y,  options.srgb,   options.zstd,        options.mip_levels};
}

/// A block of the last mip level covers this many of the page's pixels, or a divisor of it.
int alignment_of(const LossySettings& settings) {
    const auto [width, height] = settings.blocks->block;
    return std::lcm(width, height) << settings.mip_levels;
}

/// `Spacing` would refuse the same, but speak of an alignment that the user never asked for.
Result<void> check_pages_hold_blocks(const AtlasOptions& options, const LossySettings& settings) {
    const int side = alignment_of(settings);
    const std::string blocks = fmt::format(
        "blocks of {}{}", to_text(settings.blocks->block),
        settings.mip_levels > 0 ? fmt::format(", down to mip level {},", settings.mip_levels) : "");
    if (options.pot && !std::has_single_bit(static_cast<unsigned>(side))) {
        return page_option_error(
            fmt::format("{} fill no page whose sides are powers of two", blocks),
            "drop `pot`, or use 4x4 or 8x8 for `block`");
    }
    const Size page = largest_page_of(options);
    if (Size{side, side}.fits_in(page) &&
        (!options.size || (page.width % side == 0 && page.height % side == 0)))
        return {};
    const auto size_option = [&] {
        if (options.size) return "size";
        if (options.width && page.width < side) return "width";
        return options.height && page.height < side ? "height" : "max_size";
    };
    return page_option_error(
        fmt::format("{} need pages in multiples of {} pixels, which {} is not", blocks, side,
                    to_text(page)),
        fmt::format("change `{}`{}", size_option(),
                    settings.mip_levels > 0 ? ", or use fewer `mip_levels`" : ""));
}

/// A game can bring its own loader for a texture, so that gets at most a warning; unless the format
/// allows no choice of file at all.
bool may_load(const FormatSpec& format, const ImageEncoder& encoder) {
    const auto is_listed = [&](const ImageEncoder* type) {
        return format.image_formats.contains(image_format_of(*type));
    };
    if (is_texture(encoder)) return std::ranges::count_if(all_page_encoders(), is_listed) > 1;
    const ImageEncoder* kind = encoder.lossy != nullptr ? encoder.lossy->lossless_kind : nullptr;
    return is_listed(kind != nullptr ? kind : &encoder);
}

Result<void> settle_texture_options(AtlasOptions& options, const LossySettings& settings,
                                    const FormatSpec& format) {
    if (options.srgb && format.textures.needs_linear_format) {
        return page_option_error(
            fmt::format("{} draws a texture of an sRGB format wrongly", format.engine),
            "drop `srgb`");
    }
    if (format.textures.needs_premultiplied) {
        if (options.alpha.value_or(Alpha::premultiply) != Alpha::premultiply) {
            return page_option_error(
                fmt::format("{} takes a compressed texture as premultiplied, and would draw "
                            "straight alpha too bright",
                            format.engine),
                "drop `alpha`");
        }
        options.alpha = Alpha::premultiply;
    }
    if (Result<void> checked = check_pages_hold_blocks(options, settings); !checked) return checked;
    options.align = std::lcm(options.align, alignment_of(settings));
    return {};
}

void warn_of_idle_page_options(const JobSettings& settings, Context& context) {
    struct PageOption {
        std::string_view name;
        std::string_view title;
        bool is_given;
        bool (*applies_to)(const LossyCoding&);
    };
    constexpr auto has_blocks = [](const LossyCoding& type) { return type.container != nullptr; };
    const AtlasOptions& options = settings.options();
    const auto page_options = std::to_array<PageOption>({
        {"quality", "the quality", options.quality.has_value(),
         [](const LossyCoding& type) { return type.has_quality; }},
        {"dither", "dithering", options.dither && options.pixel_format == PixelFormat::rgba8888,
         [](const LossyCoding& type) { return type.can_dither; }},
        {"compression", "the compression", options.compression.has_value(), has_blocks},
        {"block", "the block size", options.block.has_value(), has_blocks},
        {"flip_y", "flipping", options.flip_y, has_blocks},
        {"srgb", "the sRGB format", options.srgb, has_blocks},
        {"zstd", "Zstandard", options.zstd,
         [](const LossyCoding& type) {
             return type.container != nullptr && type.container->can_supercompress;
         }},
    });
    for (const PageOption& option : page_options) {
        const auto heeds_it = [&](const ImageEncoder& type) {
            return type.lossy != nullptr && option.applies_to(*type.lossy);
        };
        if (!option.is_given || heeds_it(settings.encoder)) continue;
        std::vector<std::string> types;
        for (const ImageEncoder* type : all_page_encoders()) {
            if (heeds_it(*type)) types.emplace_back(type->name);
        }
        context.warn({.code = Code::unused_option,
                      .cause = fmt::format("{} has no effect on {} pages", option.title,
                                           settings.encoder.title),
                      .remedy = fmt::format("drop `{}`, or use {} for `image_format`", option.name,
                                            alternatives(types))});
    }
}

std::string option_text(TextureKind kind) {
    return fmt::format(R"(`image_format = "{}"` and `compression = "{}"`)",
                       encoder_of(kind.container)->name, codec_of(kind.compression)->name);
}

/// Returns whether the engine is known to load it.
bool warn_unless_loadable(const JobSettings& settings, const texture::BlockFormat& blocks,
                          Context& context) {
    using Loads = TextureSupport::Loads;
    const TextureSupport& support = settings.format.textures;
    const auto has_codec = [&](TextureKind kind) {
        return codec_of(kind.compression) == blocks.codec;
    };
    const auto has_container_and_codec = [&](TextureKind kind) {
        return kind.container == settings.options().image_format && has_codec(kind);
    };
    const auto is_this = [&](TextureKind kind) {
        return has_container_and_codec(kind) && kind.block == blocks.block;
    };
    if (support.loads == Loads::anything || std::ranges::any_of(support.kinds, is_this))
        return true;

    std::string what = fmt::format("{} pages", settings.encoder.title);
    std::string remedy = R"(for a smaller download, use `image_format = "png8"`)";
    if (const auto other_block = std::ranges::find_if(support.kinds, has_container_and_codec);
        other_block != support.kinds.end()) {
        what = fmt::format("{} blocks of {}", blocks.codec->title, to_text(blocks.block));
        remedy = fmt::format(R"(use `block = "{}"`)", to_text(other_block->block));
    } else if (!support.kinds.empty()) {
        const auto alike = std::ranges::find_if(support.kinds, has_codec);
        what += fmt::format(" of {}", blocks.codec->title);
        remedy = "use " + option_text(alike != support.kinds.end() ? *alike : support.kinds[0]);
    } else if (support.loads == Loads::unknown) {
        remedy = "check that the game loads them, or choose another `image_format`";
    }
    context.warn({.code = Code::may_look_wrong,
                  .cause = fmt::format(
                      "{} {} load {}", settings.format.engine,
                      support.loads == Loads::unknown ? "may need a plugin to" : "cannot", what),
                  .remedy = std::move(remedy)});
    return false;
}

void warn_about_texture(const JobSettings& settings, const LossySettings& page, Context& context) {
    if (!warn_unless_loadable(settings, *page.blocks, context)) return;
    const TextureSupport& support = settings.format.textures;
    for (const auto& [cause, remedy] :
         {support.loader_caveat,
          page.flip_y ? support.bottom_first_caveat : support.top_first_caveat}) {
        if (cause.empty()) continue;
        context.warn({.code = Code::may_look_wrong,
                      .cause = std::string(cause),
                      .remedy = std::string(remedy)});
    }
    if (support.needs_pot_for_mip_levels && page.mip_levels > 0 && !settings.options().pot) {
        context.warn({.code = Code::may_look_wrong,
                      .cause = fmt::format("{} cannot load mip levels unless the page's sides are "
                                           "powers of two",
                                           settings.format.engine),
                      .remedy = "use `pot = true`"});
    }
}

}  // namespace

Result<void> settle_page_options(AtlasOptions& options, const FormatSpec& format) {
    const ImageEncoder& encoder = *encoder_of(options.image_format);
    if (!may_load(format, encoder) && !options.custom_loader) {
        return page_option_error(
            fmt::format("{} cannot load {} pages", format.engine, encoder.title),
            "drop `image_format`");
    }
    if (encoder.lossy == nullptr) return {};
    // The gaps will be opaque, and filtering would mix their black into the sprites' edges.
    if (!encoder.lossy->has_alpha && !options.alpha) options.alpha = Alpha::bleed;
    if (!is_texture(encoder)) return {};
    const Result<LossySettings> settings = lossy_settings_of(encoder, encoding_in(options));
    if (!settings) return settings.error();
    return settle_texture_options(options, *settings, format);
}

bool needs_premultiplied_pages(const AtlasOptions& options, const FormatSpec& format) {
    return format.textures.needs_premultiplied && is_texture(*encoder_of(options.image_format));
}

PageEncoding page_encoding_of(const JobSettings& settings) {
    PageEncoding encoding = encoding_in(settings.options());
    encoding.keeps_hidden_colour = settings.alpha == Alpha::bleed || settings.alpha == Alpha::keep;
    return encoding;
}

Result<LossySettings> lossy_settings_of(const ImageEncoder& encoder, const PageEncoding& encoding) {
    const LossyCoding& coding = *encoder.lossy;
    LossySettings settings = {
        .channels = encoding.keeps_hidden_colour ? Channels::straight_with_hidden_colour
                                                 : Channels::straight,
        .quality = coding.has_quality ? encoding.quality.value_or(default_page_quality) : 0,
        .dither = coding.can_dither && encoding.dither};
    Result<void> checked = check_range("the quality", settings.quality, 0, 100);
    if (checked) checked = check_range("the number of mip levels", encoding.mip_levels, 0, 14);
    if (!checked) return checked.error();
    if (coding.container == nullptr) return settings;

    const Result<const texture::BlockFormat*> blocks = block_format_of(coding, encoding);
    if (!blocks) return blocks.error();
    if (checked = (*blocks)->codec->check_available(); !checked) return checked.error();
    settings.blocks = *blocks;
    settings.mip_levels = encoding.mip_levels;
    settings.flip_y = encoding.flip_y;
    settings.srgb = encoding.srgb;
    settings.zstd = encoding.zstd && coding.container->can_supercompress;
    return settings;
}

std::int64_t page_library_version(const JobSettings& settings) {
    const ImageEncoder& encoder = settings.encoder;
    if (encoder.lossy == nullptr) return encoder.version();
    const Result<LossySettings> page = lossy_settings_of(encoder, page_encoding_of(settings));
    return page ? encoder.lossy->version(*page) : 0;
}

void warn_about_page_options(const JobSettings& settings, Context& context) {
    warn_of_idle_page_options(settings, context);
    if (!is_texture(settings.encoder) || settings.options().custom_loader) return;
    if (const auto page = lossy_settings_of(settings.encoder, page_encoding_of(settings)))
        warn_about_texture(settings, *page, context);
}

}  // namespace inlay::detail
