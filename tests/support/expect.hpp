#pragma once

// GoogleTest, with printers for Inlay's types and a check for errors.

#include <concepts>
#include <initializer_list>
#include <ostream>
#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include <inlay/geometry.hpp>
#include <inlay/result.hpp>

namespace inlay {

inline std::ostream& operator<<(std::ostream& out, Size size) {
    return out << size.width << 'x' << size.height;
}

inline std::ostream& operator<<(std::ostream& out, Rect rect) {
    return out << rect.size() << " at " << rect.x << ',' << rect.y;
}

namespace test {

/// For the longest seeded loops, as the sanitizers make each round many times as slow.
template <std::integral Count>
constexpr Count rounds(Count count) {
#ifdef INLAY_SANITIZED
    return (count + 3) / 4;
#else
    return count;
#endif
}

using Words = std::initializer_list<std::string_view>;

inline testing::AssertionResult mentions(std::string_view text, Words words) {
    for (const std::string_view word : words) {
        if (text.find(word) == std::string_view::npos) {
            return testing::AssertionFailure() << "no \"" << word << "\" in: " << text;
        }
    }
    return testing::AssertionSuccess() << text;
}

template <class T>
testing::AssertionResult fails(const Result<T>& result, ErrorCode code, Words words = {}) {
    if (result) return testing::AssertionFailure() << "it succeeded";
    if (result.error().code != code)
        return testing::AssertionFailure() << "another error: " << result.error().message;
    return mentions(result.error().message, words);
}

template <class T>
testing::AssertionResult succeeds(const Result<T>& result) {
    return result ? testing::AssertionSuccess()
                  : testing::AssertionFailure() << result.error().message;
}

}  // namespace test
}  // namespace inlay
