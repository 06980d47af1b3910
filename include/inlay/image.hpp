#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <inlay/executor.hpp>
#include <inlay/geometry.hpp>
#include <inlay/result.hpp>

namespace inlay {

inline constexpr int max_image_side = 16'384;

/// Straight alpha unless stated otherwise. No colour space is assumed or converted.
struct Rgba {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    friend constexpr bool operator==(Rgba, Rgba) = default;
};

/// Pixels that someone else owns.
class ImageView {
public:
    ImageView() = default;
    /// `rgba` holds the bytes R, G, B, A of each pixel, top row first. `pitch` is the number of
    /// bytes from one row to the next; 0 means that the rows have no gap between them.
    ImageView(const void* rgba, Size size, std::size_t pitch = 0)
        : bytes_(static_cast<const std::uint8_t*>(rgba)),
          size_(size),
          pitch_(pitch != 0 ? pitch : sizeof(Rgba) * static_cast<std::size_t>(size.width)) {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] std::span<const Rgba> row(int y) const {
        return {reinterpret_cast<const Rgba*>(bytes_ + (pitch_ * static_cast<std::size_t>(y))),
                static_cast<std::size_t>(size_.width)};
    }
    /// `part` must lie inside the image.
    [[nodiscard]] ImageView crop(Rect part) const {
        return {row(part.y).data() + part.x, part.size(), pitch_};
    }

private:
    const std::uint8_t* bytes_ = nullptr;
    Size size_;
    std::size_t pitch_ = 0;
};

/// Pixels, row after row from the top. Coordinates given to it must lie inside it.
class Image {
public:
    Image() = default;
    /// A size with a side below 1 gives an empty image.
    explicit Image(Size size, Rgba fill = {});
    explicit Image(ImageView pixels);

    [[nodiscard]] Size size() const { return pixels_.empty() ? Size{} : size_; }
    [[nodiscard]] ImageView view() const { return {pixels_.data(), size()}; }

    [[nodiscard]] std::span<Rgba> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Rgba> pixels() const { return pixels_; }
    [[nodiscard]] Rgba& at(int x, int y) { return pixels_[index(x, y)]; }
    [[nodiscard]] const Rgba& at(int x, int y) const { return pixels_[index(x, y)]; }

    friend bool operator==(const Image& a, const Image& b);

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>((std::int64_t{y} * size_.width) + x);
    }

    Size size_;
    std::vector<Rgba> pixels_;
};

/// Reads a PNG, JPEG, WebP, BMP, TGA or GIF file's contents; of an animation, the first frame.
Result<Image> decode_image(std::span<const std::uint8_t> file);

/// The contents of an 8-bit RGBA PNG file. Fails for an empty image or one past `max_image_side`.
Result<std::vector<std::uint8_t>> encode_png(ImageView image, Executor* executor = nullptr);

}  // namespace inlay
