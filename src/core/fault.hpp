#pragma once

#include <string>
#include <string_view>

#include <inlay/result.hpp>

namespace inlay::detail {

/// What a `validate` returns. A null `fault` means that there is none.
inline Result<void> verdict(std::string_view subject, const char* fault) {
    if (fault == nullptr) return {};
    return Error{ErrorCode::invalid_input,
                 std::string(subject) + ": " + fault +
                     "; look for changes made from two threads at once, or report it as a bug"};
}

}  // namespace inlay::detail
