#include "atlas/names.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>

namespace inlay::detail {
namespace {

/// The length of the character that starts `text`, or 0 if it is not well-formed UTF-8.
std::size_t character_length(std::string_view text) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    const auto length = static_cast<std::size_t>(std::countl_one(byte(0)));
    if (length == 0) return 1;
    if (length == 1 || length > 4 || length > text.size()) return 0;

    char32_t code = byte(0) & (0x7FU >> length);
    for (std::size_t at = 1; at < length; ++at) {
        if (std::countl_one(byte(at)) != 1) return 0;
        code = (code << 6U) | (byte(at) & 0x3FU);
    }
    constexpr std::array<char32_t, 5> least_of_length = {0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least_of_length[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Removes the digits that start `text`, and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
    while (text.starts_with('0')) text.remove_prefix(1);
    const std::string_view number(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(number.size());
    return number;
}

}  // namespace

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        if (length == 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        const auto first = static_cast<unsigned char>(text[0]);
        if (length == 0 || first < ' ' || first == 0x7F) {
            shown += fmt::format("\\x{:02X}", first);
        } else {
            shown += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return shown;
}

std::string text_of(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path path_of(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

bool natural_less(std::string_view a, std::string_view b) {
    std::string_view rest_a = a;
    std::string_view rest_b = b;
    while (!rest_a.empty() && !rest_b.empty()) {
        if (is_digit(rest_a[0]) && is_digit(rest_b[0])) {
            const std::string_view number_a = take_number(rest_a);
            const std::string_view number_b = take_number(rest_b);
            if (number_a.size() != number_b.size()) return number_a.size() < number_b.size();
            if (number_a != number_b) return number_a < number_b;
        } else if (rest_a[0] != rest_b[0]) {
            return rest_a < rest_b;
        } else {
            rest_a.remove_prefix(1);
            rest_b.remove_prefix(1);
        }
    }
    // Names that differ only in leading zeros fall back on their bytes.
    return rest_a.empty() && rest_b.empty() ? a < b : rest_a.empty();
}

}  // namespace inlay::detail
