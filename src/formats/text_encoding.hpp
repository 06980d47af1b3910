#pragma once

#include <string>
#include <string_view>

namespace inlay::detail {

/// A text file's contents as plain UTF-8 with `\n` between lines. It may be UTF-8 or UTF-16, with
/// or without a byte order mark, or failing those Windows-1252. Unusual spaces become ordinary
/// ones.
std::string to_plain_utf8(std::string_view file);

}  // namespace inlay::detail
