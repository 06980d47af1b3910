#pragma once

// The readers behind `Decoder`. Each takes a file that starts as its type should, and on success
// leaves the image on the canvas.

#include "image/bytes.hpp"
#include "image/canvas.hpp"

namespace inlay::detail {

Result<void> read_any_png(ByteSpan file, Canvas& canvas);
Result<void> read_jpeg(ByteSpan file, Canvas& canvas);
Result<void> read_webp(ByteSpan file, Canvas& canvas);
Result<void> read_bmp(ByteSpan file, Canvas& canvas);
Result<void> read_tga(ByteSpan file, Canvas& canvas);
Result<void> read_gif(ByteSpan file, Canvas& canvas);

}  // namespace inlay::detail
