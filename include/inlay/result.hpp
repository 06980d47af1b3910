#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace inlay {

enum class ErrorCode {
    invalid_options,  ///< An option is out of range, or contradicts another.
    invalid_input,    ///< A size, name or image cannot be used.
    too_large,        ///< Something cannot fit on a page.
    limit_exceeded,   ///< The job is past one of the documented limits.
    io,               ///< A file or folder cannot be read or written.
    conflict,         ///< Writing would replace a file that is not this atlas's own.
    cancelled,
};

struct Error {
    ErrorCode code = ErrorCode::invalid_input;
    /// One line for each problem: what it concerns, the cause and the remedy.
    std::string message;
};

/// A value, or the reason there is none. Reading the side that is absent aborts the program.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    [[nodiscard]] bool has_value() const { return state_.index() == 0; }
    explicit operator bool() const { return has_value(); }

    [[nodiscard]] T& value() & { return present(std::get_if<0>(&state_)); }
    [[nodiscard]] const T& value() const& { return present(std::get_if<0>(&state_)); }
    [[nodiscard]] T value() && { return std::move(value()); }
    [[nodiscard]] const Error& error() const { return present(std::get_if<1>(&state_)); }

    T& operator*() & { return value(); }
    const T& operator*() const& { return value(); }
    T operator*() && { return std::move(value()); }
    T* operator->() { return &value(); }
    const T* operator->() const { return &value(); }

private:
    template <class Side>
    static Side& present(Side* side) {
        if (side == nullptr) std::abort();
        return *side;
    }

    std::variant<T, Error> state_;
};

/// Success, written `{}`, or the reason for failure.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    [[nodiscard]] bool has_value() const { return !error_; }
    explicit operator bool() const { return has_value(); }

    [[nodiscard]] const Error& error() const {
        if (!error_) std::abort();
        return *error_;
    }

private:
    std::optional<Error> error_;
};

}  // namespace inlay
