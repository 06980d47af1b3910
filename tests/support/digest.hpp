#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

#include <inlay/geometry.hpp>

#include "core/random.hpp"

namespace inlay::test {

/// A hash of values in a row, whatever their sizes and padding are on this platform.
class Digest {
public:
    template <class... Values>
    void add(const Values&... values) {
        (mix(values), ...);
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    void mix(std::integral auto number) {
        value_ = detail::Random(value_ ^ static_cast<std::uint64_t>(number)).next();
    }
    void mix(Size size) { add(size.width, size.height); }
    void mix(Rect rect) { add(rect.x, rect.y, rect.size()); }
    void mix(std::string_view text) {
        mix(text.size());
        for (const char c : text) mix(static_cast<unsigned char>(c));
    }

    std::uint64_t value_ = 0;
};

}  // namespace inlay::test
