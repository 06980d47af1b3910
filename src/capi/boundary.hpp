#pragma once

// What every function of the C interface does at its edge.

#include <cstddef>
#include <memory>
#include <utility>

#include <inlay/inlay.h>
#include <inlay/executor.hpp>
#include <inlay/geometry.hpp>

#include "core/exceptions.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): C has named it.
struct inlay_workers {
    inlay::Workers workers;
};

namespace inlay::detail::capi {

/// Runs `work` if the arguments are usable. All that Inlay can throw is a lack of memory.
template <class Work>
inlay_status guarded(bool are_usable, const Work& work) noexcept {
    if (!are_usable) return INLAY_INVALID_ARGUMENT;
    inlay_status status = INLAY_OK;
    return thrown_by([&] { status = work(); }) ? INLAY_OUT_OF_MEMORY : status;
}

/// Whether the arrays are all there, or need not be.
template <class... Items>
bool have(std::size_t count, const Items*... arrays) {
    return count == 0 || ((arrays != nullptr) && ...);
}

/// For a change that says whether it was accepted.
template <class Change>
inlay_status change(bool are_usable, const Change& make) noexcept {
    return guarded(are_usable, [&] { return make() ? INLAY_OK : INLAY_REFUSED; });
}

/// Gives `failure` if `work(i)` is false for any i below `count`, but does them all.
template <class Work>
inlay_status for_each_item(bool are_usable, std::size_t count, inlay_status failure,
                           const Work& work) noexcept {
    return guarded(are_usable, [&] {
        inlay_status status = INLAY_OK;
        for (std::size_t index = 0; index < count; ++index) {
            if (!work(index)) status = failure;
        }
        return status;
    });
}

/// `make` returns a new object.
template <class Handle, class Make>
inlay_status create(bool are_usable, Handle** handle, const Make& make) noexcept {
    if (handle != nullptr) *handle = nullptr;
    return guarded(are_usable && handle != nullptr, [&] {
        *handle = make();
        return INLAY_OK;
    });
}

/// Stores a result, if the caller wants it.
template <class Value>
inlay_status give(Value* result, const std::type_identity_t<Value>& value) {
    if (result != nullptr) *result = value;
    return INLAY_OK;
}

inline Executor* executor_of(inlay_workers* workers) {
    return workers != nullptr ? &workers->workers : nullptr;
}

inline Size from_c(inlay_size size) {
    return {size.width, size.height};
}

inline Vec2 from_c(inlay_vec2 point) {
    return {point.x, point.y};
}

inline Box from_c(inlay_box box) {
    return {from_c(box.min), from_c(box.max)};
}

inline inlay_size to_c(Size size) {
    return {size.width, size.height};
}

inline inlay_rect to_c(Rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

inline inlay_box to_c(Box box) {
    return {{box.min.x, box.min.y}, {box.max.x, box.max.y}};
}

}  // namespace inlay::detail::capi
