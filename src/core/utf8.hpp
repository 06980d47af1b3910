#pragma once

#include <string>
#include <string_view>

namespace inlay::detail {

bool is_utf8(std::string_view text);

/// The text with control characters and bytes that are not UTF-8 spelt `\xNN`, for a message.
std::string printable(std::string_view text);

void append_utf8(std::string& text, char32_t code);

}  // namespace inlay::detail
