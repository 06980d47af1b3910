#pragma once

// Pages as a browser can show them.

#include <span>
#include <vector>

#include "atlas/output/encode_pages.hpp"

namespace inlay::detail {

/// A PNG file of how the page looks in the game. Empty if a browser shows its own file rightly.
Bytes make_preview(ByteSpan file, const Plan& plan, const ImageEncoder& encoder);

/// One for each page of each plan.
std::vector<Bytes> make_previews(std::span<const Plan> plans, std::span<const EncodedPage> pages,
                                 const ImageEncoder& encoder);

}  // namespace inlay::detail
