#pragma once

#include <inlay/image.hpp>

namespace inlay::detail {

/// Each pixel takes the one under its centre.
Image resample_nearest(const Image& image, Size size);

/// Takes the pixels for sRGB, and mixes them in premultiplied linear light: by the area covered
/// when shrinking, and bilinearly when growing. Neither rings. Beyond an edge it sees that edge, or
/// with `wraps` the opposite one.
Image resample_smoothly(const Image& image, Size size, bool wraps);

}  // namespace inlay::detail
