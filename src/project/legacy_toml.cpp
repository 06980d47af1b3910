#include "project/legacy_toml.hpp"

#include <algorithm>
#include <array>

#include "core/limits.hpp"
#include "text/diagnostics.hpp"
#include "text/legacy_encoding.hpp"
#include "text/strings.hpp"

namespace inlay::detail {
namespace {

/// Outside strings, each is replaced by a plain space or by nothing.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> odd_spaces = {
    {{"\u00A0", " "}, {"\u202F", " "}, {"\u200B", ""}, {"\uFEFF", ""}}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> quote_pairs = {
    {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}};

bool is_hexadecimal(std::string_view text, std::size_t digits) {
    return text.size() >= digits && text.substr(0, digits).find_first_not_of(
                                        "0123456789abcdefABCDEF") == std::string_view::npos;
}

/// Whether the backslash that starts `rest` is TOML's escape, not a path's separator.
bool is_an_escape(std::string_view rest) {
    if (rest.starts_with("\\u")) return is_hexadecimal(rest.substr(2), 4);
    if (rest.starts_with("\\U")) return is_hexadecimal(rest.substr(2), 8);
    if (!rest.starts_with("\\\"")) return rest.starts_with("\\\\");
    // In "art\", the quote closes the string.
    const std::string_view after = trimmed(rest.substr(2, 16));
    return !after.empty() && std::string_view(",]}#\n").find(after[0]) == std::string_view::npos;
}

/// In "\\server\share" the lone backslash shows that the first two are not an escape either.
bool is_a_typed_network_path(std::string_view rest) {
    if (!rest.starts_with(R"(\\)")) return false;
    const std::size_t next = rest.find_first_of("\\\"\n", 2);
    return next > 2 && next < rest.size() && rest[next] == '\\' && !is_an_escape(rest.substr(next));
}

class TomlNormalizer {
public:
    explicit TomlNormalizer(std::string_view text) : rest_(text) {}

    /// It stops at an error.
    Result<void> run() {
        while (!rest_.empty() && depth_ + dots_ <= max_nesting_depth) {
            if (rest_[0] == '#') {
                copy(std::min(rest_.find('\n'), rest_.size()));
            } else if (!take_string() && !take_odd_space()) {
                count_nesting(rest_[0]);
                copy(1);
            }
        }
        if (depth_ + dots_ <= max_nesting_depth) return {};
        return make_error(Code::limit_exceeded, "this is nested past the limit of 64 levels",
                          "flatten it");
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void copy(std::size_t count) {
        text_ += rest_.substr(0, count);
        rest_.remove_prefix(std::min(count, rest_.size()));
    }

    bool replace(std::string_view from, std::string_view to) {
        if (!rest_.starts_with(from)) return false;
        text_ += to;
        rest_.remove_prefix(from.size());
        return true;
    }

    bool take_odd_space() {
        return std::ranges::any_of(odd_spaces,
                                   [&](auto pair) { return replace(pair.first, pair.second); });
    }

    bool take_string() {
        const auto quotes = std::ranges::find_if(
            quote_pairs, [&](auto pair) { return rest_.starts_with(pair.first); });
        if (quotes == quote_pairs.end()) return false;
        const std::string_view quote = quotes->first == "'" || quotes->first == "‘" ? "'" : "\"";
        replace(quotes->first, quote);
        if (quote == "\"" && is_a_typed_network_path(rest_)) replace(R"(\\)", R"(\\\\)");
        while (!rest_.empty() && rest_[0] != '\n' && !replace(quotes->second, quote)) {
            if (quote == "'" || rest_[0] != '\\') {
                copy(1);
            } else if (is_an_escape(rest_)) {
                copy(2);
            } else {
                replace("\\", "\\\\");
            }
        }
        return true;
    }

    /// Each dot of a key is a level too.
    void count_nesting(char c) {
        if (c == '[' || c == '{') ++depth_;
        if (c == ']' || c == '}') depth_ = std::max(depth_ - 1, 0);
        if (c == '.') ++dots_;
        if (c == '\n' || c == ',') dots_ = 0;
    }

    std::string_view rest_;
    std::string text_;
    int depth_ = 0;
    int dots_ = 0;
};

}  // namespace

Result<std::string> to_strict_toml(std::string_view contents) {
    const std::string text = to_utf8_lines(contents);
    TomlNormalizer normalizer(text);
    const Result<void> outcome = normalizer.run();
    if (outcome) return normalizer.text();
    return at_line(1 + std::ranges::count(normalizer.text(), '\n'), outcome.error());
}

}  // namespace inlay::detail
