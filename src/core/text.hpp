#pragma once

#include <string>

#include <inlay/geometry.hpp>

namespace inlay::detail {

/// "64x32", as sizes appear in messages and on the command line.
inline std::string to_text(Size size) {
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

}  // namespace inlay::detail
