#pragma once

#include <algorithm>
#include <cstdint>

#include <inlay/pack.hpp>

namespace inlay::detail {

/// Larger keys come first.
constexpr std::int64_t sort_key(Size size, Sort sort) {
    switch (sort) {
        case Sort::area: return size.area();
        case Sort::height: return size.height;
        case Sort::width: return size.width;
        case Sort::perimeter: return std::int64_t{size.width} + size.height;
        case Sort::long_side: return std::max(size.width, size.height);
        case Sort::input: break;
    }
    return 0;
}

}  // namespace inlay::detail
