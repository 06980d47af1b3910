#include "image/svg/xml_text.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <memory>

#include <libdeflate.h>
#include <utf8proc.h>

#include "text/utf8.hpp"

namespace inlay::detail::svg {
namespace {

Result<Bytes> gunzip(ByteSpan file, const Budget& budget) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        decompressor(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    // The length in a damaged file's trailer cannot be trusted, so the room grows by trial.
    for (std::int64_t room = std::int64_t{8} * std::ssize(file); decompressor; room *= 4) {
        Bytes text(static_cast<std::size_t>(std::clamp<std::int64_t>(budget.bytes, 1, room)));
        std::size_t size = 0;
        const libdeflate_result result = libdeflate_gzip_decompress(
            decompressor.get(), file.data(), file.size(), text.data(), text.size(), &size);
        text.resize(size);
        if (result == LIBDEFLATE_SUCCESS) return text;
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE) break;
        if (room >= budget.bytes) return too_long();
    }
    return malformed("its gzip stream is damaged or cut short");
}

void append_utf8(std::string& text, int code_point) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code_point, bytes.data()));
}

std::string from_utf16(ByteSpan file, bool is_big_endian) {
    const auto unit_at = [&](std::size_t at) {
        if (at + 1 >= file.size()) return 0;
        return is_big_endian ? (file[at] * 256) + file[at + 1] : (file[at + 1] * 256) + file[at];
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < file.size(); at += 2) {
        int code_point = unit_at(at);
        if (code_point / 0x400 == 0xD800 / 0x400 && unit_at(at + 2) / 0x400 == 0xDC00 / 0x400) {
            at += 2;
            code_point = 0x10000 + (code_point % 0x400 * 0x400) + (unit_at(at) % 0x400);
        }
        append_utf8(text, utf8proc_codepoint_valid(code_point) ? code_point : 0xFFFD);
    }
    return text;
}

/// It goes by the bytes, as editors often save in another encoding than the one that is declared.
std::string decode_text(ByteSpan file) {
    using namespace std::string_view_literals;
    if (has_at(file, 0, "\xFF\xFE") || has_at(file, 0, "<\0"sv)) return from_utf16(file, false);
    if (has_at(file, 0, "\xFE\xFF") || has_at(file, 0, "\0<"sv)) return from_utf16(file, true);
    std::string text(file.begin(), file.end());
    if (is_utf8(text)) return text;
    text.clear();
    for (const std::uint8_t latin1 : file) append_utf8(text, latin1);
    return text;
}

class EntityExpander {
public:
    explicit EntityExpander(Budget& budget) : budget_(budget) {}

    Result<XmlText> expand(std::string text) && {
        const std::string_view body = read_declarations(text);
        if (entities_.empty()) return XmlText{std::move(text), {}};
        result_.text.assign(text, 0, text.size() - body.size());
        if (const Result<void> appended = append(body, 0); !appended) return appended.error();
        return std::move(result_);
    }

private:
    struct Entity {
        /// For an external one, its identifier.
        std::string value;
        bool is_external = false;
    };

    /// Returns the text from the root element on.
    std::string_view read_declarations(std::string_view text) {
        const auto skip_past = [&](std::string_view end) {
            const std::size_t at = text.find(end, 1);
            text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
        };
        for (;;) {
            text.remove_prefix(std::min(text.find_first_of("<\"'"), text.size()));
            if (text.starts_with("<!--")) {
                skip_past("-->");
            } else if (text.starts_with("<?")) {
                skip_past("?>");
            } else if (text.starts_with("<!")) {
                if (text.starts_with("<!ENTITY")) declare(text.substr(8));
                text.remove_prefix(2);
            } else if (text.empty() || text.starts_with('<')) {
                return text;
            } else {
                skip_past(text.substr(0, 1));
            }
        }
    }

    /// `text` starts as ` name "value"` or ` name SYSTEM "file"` does.
    void declare(std::string_view text) {
        const std::size_t quote = text.find_first_of("\"'<");
        if (quote == std::string_view::npos || text[quote] == '<') return;
        const std::string_view words = without_space(text.substr(0, quote));
        const std::string_view name = words.substr(0, words.find_first_of(white_space));
        const std::string_view value =
            text.substr(quote + 1, text.find(text[quote], quote + 1) - quote - 1);
        if (std::ssize(entities_) >= max_elements) return;
        const bool is_external = name != words;
        entities_.try_emplace(
            name, Entity{is_external ? std::string(value) : replacement_for(value), is_external});
    }

    /// It adds no line, and unless it is markup it cannot end the attribute that it stands in.
    static std::string replacement_for(std::string_view value) {
        const bool is_markup = value.find('<') != std::string_view::npos;
        std::string text;
        for (const char c : value) {
            if (!is_markup && (c == '"' || c == '\'')) {
                text += c == '"' ? "&quot;" : "&apos;";
            } else {
                text += c == '\n' ? ' ' : c;
            }
        }
        return text;
    }

    Result<void> append(std::string_view text, int depth) {
        if (depth > max_nesting_depth) return too_deep("entities");
        // Even an empty entity costs something, or a tree of them would never end.
        if (depth > 0 && !withdraw(budget_.bytes, std::ssize(text) + 64)) return too_long();
        for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&')) {
            result_.text += text.substr(0, at);
            text.remove_prefix(at + 1);
            const std::string_view name = text.substr(0, text.find_first_of(";&"));
            const auto entity = entities_.find(name);
            if (entity == entities_.end() || !text.substr(name.size()).starts_with(';')) {
                result_.text += '&';
                continue;
            }
            text.remove_prefix(name.size() + 1);
            if (Result<void> appended = append(entity->second, depth + 1); !appended)
                return appended;
        }
        result_.text += text;
        return {};
    }

    Result<void> append(Entity& entity, int depth) {
        if (std::exchange(entity.is_external, false))
            result_.left_out.push_back(std::exchange(entity.value, {}));
        return append(entity.value, depth);
    }

    Budget& budget_;
    std::map<std::string_view, Entity> entities_;
    XmlText result_;
};

}  // namespace

Result<XmlText> read_xml_text(ByteSpan file, Budget& budget) {
    Result<Bytes> decompressed = Bytes();
    if (has_at(file, 0, "\x1F\x8B")) {
        decompressed = gunzip(file, budget);
        if (!decompressed) return decompressed.error();
        file = *decompressed;
    }
    if (!withdraw(budget.bytes, std::ssize(file))) return too_long();
    return EntityExpander(budget).expand(decode_text(file));
}

}  // namespace inlay::detail::svg
