#pragma once

#include <string>
#include <string_view>

#include <inlay/geometry.hpp>

namespace inlay::detail {

/// "64x32", as sizes appear in messages and on the command line.
inline std::string to_text(Size size) {
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

/// Of ASCII letters only, so that the locale makes no difference.
inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

}  // namespace inlay::detail
