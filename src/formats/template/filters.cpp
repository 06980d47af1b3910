#include "formats/template/filters.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/tpsheet.hpp"
#include "text/strings.hpp"

namespace inlay::detail::templates {
namespace {

/// As a name in Unity's `.tpsheet`.
std::string as_unity_name(std::string_view text) {
    std::string name;
    for (const char c : text) {
        const auto escape = std::ranges::find(tpsheet_escapes, c, &TpsheetEscape::plain);
        if (escape != tpsheet_escapes.end()) {
            name += escape->encoded;
        } else {
            name += c == '/' || c == '\\' ? '-' : c;
        }
    }
    return name;
}

std::string in_capitals(std::string_view text) {
    std::string upper(text);
    for (char& c : upper) {
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    return upper;
}

}  // namespace

std::span<const ValueFilter> all_filters() {
    static constexpr auto filters = std::to_array<ValueFilter>({
        {"add", 1, [](double v, double a, double) { return v + a; }},
        {"subtract", 1, [](double v, double a, double) { return v - a; }},
        {"multiply", 1, [](double v, double a, double) { return v * a; }},
        {"divide", 1, [](double v, double a, double) { return v / a; }},
        {"mirror", 2, [](double v, double a, double b) { return b - v - a; }},
        {"offsetLeft", 2, [](double v, double a, double b) { return v + ((a - b) / 2); }},
        {"offsetRight", 2, [](double v, double a, double b) { return ((b - a) / 2) - v; }},
        {"round", 0, [](double v, double, double) { return std::round(v); }},
        {"escapeName", 0, nullptr, as_unity_name},
        {"upper", 0, nullptr, in_capitals},
        {"lower", 0, nullptr, lower_case},
        {"raw", 0, nullptr, [](std::string_view text) { return std::string(text); }, true},
    });
    return filters;
}

}  // namespace inlay::detail::templates
