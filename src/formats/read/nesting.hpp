#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "core/limits.hpp"

namespace inlay::detail {

/// Where the brackets of a JSON text first nest past the limit, if they do. It is asked before the
/// parser, whose own way to stop at a depth takes quadratic time.
inline std::optional<std::size_t> find_excess_nesting(std::string_view json) {
    int depth = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char c = json[at];
        if (c == '"') is_quoted = !is_quoted;
        if (is_quoted) {
            if (c == '\\') ++at;
        } else if (c == '[' || c == '{') {
            if (++depth > most_nesting_levels) return at;
        } else if ((c == ']' || c == '}') && depth > 0) {
            --depth;
        }
    }
    return std::nullopt;
}

}  // namespace inlay::detail
