#include "values.hpp"

#include <charconv>
#include <memory>
#include <string>

#include "core/text.hpp"

namespace inlay::cli {
namespace {

/// Removes the number that starts `text`.
template <class Number>
std::optional<Number> take_number(std::string_view& text) {
    Number number{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
    if (error != std::errc{}) return std::nullopt;
    text = {stop, end};
    return number;
}

}  // namespace

std::optional<int> parse_int(std::string_view text) {
    const std::optional<int> number = take_number<int>(text);
    return text.empty() ? number : std::nullopt;
}

std::optional<Size> parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    const std::optional<int> width = parse_int(text.substr(0, cross));
    const std::optional<int> height =
        cross == std::string_view::npos ? width : parse_int(text.substr(cross + 1));
    if (!width || !height) return std::nullopt;
    return Size{*width, *height};
}

std::optional<std::uint64_t> parse_bytes(std::string_view text) {
    std::optional<double> bytes = take_number<double>(text);
    if (!bytes) return std::nullopt;

    std::string unit = detail::lower_case(text);
    std::erase(unit, ' ');
    constexpr std::string_view prefixes = "kmgt";
    if (const std::size_t power = prefixes.find(unit[0]); power != std::string_view::npos) {
        *bytes *= static_cast<double>(std::uint64_t{1024} << (10 * power));
        unit.erase(0, unit.substr(1) == "ib" ? 2 : 1);
    }
    const bool in_range = *bytes >= 1 && *bytes < 1e18;
    if (!in_range || (!unit.empty() && unit != "b")) return std::nullopt;
    return static_cast<std::uint64_t>(*bytes);
}

}  // namespace inlay::cli
