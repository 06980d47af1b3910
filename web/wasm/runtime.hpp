#pragma once

// What the functions of `inlay-atlas/runtime` share. web/src/runtime checks their arguments.
//
// JavaScript copies arrays in at `rt_input` and results out from `rt_output`, so a game never holds
// a view of this memory. A function that may allocate returns -1 if memory runs out.

#include <emscripten/emscripten.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <inlay/result.hpp>

#define INLAY_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE

namespace inlay::runtime {

inline std::vector<std::byte> input;
inline const void* output = nullptr;

/// Reads the arrays of the input, one after another.
class InputReader {
public:
    template <class T>
    std::span<const T> take(std::size_t count) {
        return {reinterpret_cast<const T*>(std::exchange(next_, next_ + (count * sizeof(T)))),
                count};
    }

private:
    const std::byte* next_ = input.data();
};

/// Runs `work`. Any exception means that memory ran out.
template <class Number = int, class Work>
Number guarded(const Work& work) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return 0;
        } else {
            return static_cast<Number>(work());
        }
    } catch (...) {
        return -1;
    }
}

/// Makes `value` the output, if there is one.
template <class T>
bool give(const std::optional<T>& value) {
    static T kept;
    if (value) output = &(kept = *value);
    return value.has_value();
}

template <class... Numbers>
void give_doubles(Numbers... numbers) {
    give(std::optional(std::array{static_cast<double>(numbers)...}));
}

template <class T>
inline std::vector<T> kept_results;

/// Makes what `fill` puts in a vector the output, and returns its size. The vector still holds the
/// last results. It is moved out meanwhile, as a filter may start another query.
template <class T, class Fill>
int give_all(const Fill& fill) {
    return guarded([&] {
        std::vector<T> results = std::move(kept_results<T>);
        fill(results);
        kept_results<T> = std::move(results);
        output = kept_results<T>.data();
        return kept_results<T>.size();
    });
}

/// Makes the text of an error the output, and returns its length: 0 if there is none.
template <class T>
int give_error(const Result<T>& result) {
    return give_all<char>([&](std::vector<char>& text) {
        const std::string message = result ? std::string() : result.error().message;
        text.assign(message.begin(), message.end());
    });
}

/// What JavaScript holds by its address, and `rt_destroy` frees.
struct Object {
    virtual ~Object() = default;
};

template <class T, class... Options>
int create(Options... options) {
    return guarded([&] { return reinterpret_cast<std::intptr_t>(new T(options...)); });
}

}  // namespace inlay::runtime
