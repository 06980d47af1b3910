#pragma once

// Files of the types other than PNG, from their own libraries or byte by byte.

#include <inlay/image.hpp>

#include "support/files.hpp"

namespace inlay::test {

enum class JpegKind { colour, progressive, grey, cmyk };

/// One flat colour; for grey, its red.
Bytes jpeg_file(Size size, Rgba colour, JpegKind kind = JpegKind::colour);
Bytes webp_file(const Image& image);
Bytes animated_webp_file(const Image& first, const Image& second);
/// 24 bits, bottom row first.
Bytes bmp_file(const Image& image);
/// 32 bits. `corner` is the descriptor's two bits for where the first pixel lies.
Bytes tga_file(const Image& image, unsigned corner, bool run_length_coded);

/// A 3x2 canvas with a blue background colour. Its first frame, at the top left, is one red pixel
/// beside a transparent one; its second is green.
Bytes gif_file();

}  // namespace inlay::test
