#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <inlay/image.hpp>

#include "core/bytes.hpp"

namespace inlay::detail {

/// What an image file's header says.
struct ImageHeader {
    std::string_view type;
    std::int64_t width = 0;
    std::int64_t height = 0;
    /// The most pixels that a valid file of this type and length can hold.
    std::int64_t max_pixels = 0;
    bool may_be_transparent = true;
};

/// Lets a caller refuse an image by its header, before it is decoded. It may be called again.
using SizeCheck = std::function<Result<void>(Size size, bool may_be_transparent)>;

/// The buffer that a reader decodes into. It validates each header before memory is allocated.
class DecodeTarget {
public:
    void set_size_check(SizeCheck size_check) { size_check_ = std::move(size_check); }

    Result<void> accept_header(const ImageHeader& header);

    void warn(std::string cause, std::string remedy);
    std::vector<Diagnostic> take_warnings() { return std::exchange(warnings_, {}); }

    // These refer to the last header that was accepted.

    [[nodiscard]] Size size() const { return size_; }
    /// An uninitialised buffer for its RGBA bytes.
    std::span<std::uint8_t> allocate();
    std::span<Rgba> allocate_pixels();
    /// The buffer that was allocated.
    std::span<Rgba> pixels();
    [[nodiscard]] ImageView view() const { return {pixels_.data(), size_}; }

private:
    SizeCheck size_check_;
    Size size_;
    Buffer pixels_;
    std::vector<Diagnostic> warnings_;
};

Result<void> check_image_size(std::int64_t width, std::int64_t height);

/// The limits of one file of frames: their size, their number, and the pixels of them all.
Result<void> check_frames(std::int64_t count, std::int64_t width, std::int64_t height);

/// `max_pixels` for a type whose data need not cover the canvas, so that a short file proves
/// nothing for modest sizes.
inline std::int64_t max_sparse_pixels(ByteSpan data) {
    return Size{4096, 4096}.area() + (std::int64_t{4096} * std::ssize(data));
}

// The caller adds the file's name to these errors.

/// For a damaged file.
Error decode_error(std::string_view type, std::string_view cause);
Error truncation_error(std::string_view type);
/// For a file that may be valid, but has a rare feature.
Error unsupported_error(std::string_view type, std::string_view feature);

}  // namespace inlay::detail
