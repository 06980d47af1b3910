#include "formats/format.hpp"

#include <array>

#include <fmt/core.h>

namespace inlay::detail {

const FormatSpec* spec_of(Format format) {
    // In the order of `Format`.
    constexpr std::array specs = {&json_format};
    const auto index = static_cast<std::size_t>(format);
    return index < specs.size() ? specs[index] : nullptr;
}

std::string page_file_name(std::string_view atlas_name, std::size_t page,
                           std::string_view extension) {
    if (page == 0) return fmt::format("{}{}", atlas_name, extension);
    return fmt::format("{}-{}{}", atlas_name, page, extension);
}

}  // namespace inlay::detail
