#pragma once

// Parsers build a whole document before it can be judged, at up to 30 times the size of its text.
// These look first, in one pass that takes no memory.

#include <cstddef>
#include <optional>
#include <string_view>

namespace inlay::detail {

inline constexpr std::string_view past_the_sprite_limit =
    "this is past the limit of 1000000 sprites";

/// Where a text first nests too deep, or gives a list more items than any atlas has.
struct Excess {
    std::size_t offset = 0;
    std::string_view cause;
};

std::optional<Excess> find_excess_in_json(std::string_view text);
std::optional<Excess> find_excess_in_xml(std::string_view text);

}  // namespace inlay::detail
