#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <inlay/executor.hpp>
#include <inlay/geometry.hpp>
#include <inlay/result.hpp>

namespace inlay {

inline constexpr std::size_t max_rect_count = 1'000'000;
inline constexpr int max_rect_side = 16'777'216;
inline constexpr int max_page_side = 1'000'000'000;

enum class Strategy {
    search,  ///< Tries many layouts and keeps the best.
};

/// How much `Strategy::search` tries. It is counted in steps, so a result never depends on the
/// machine, and more effort never gives a worse one.
enum class Effort { fast, normal, max };

struct PackOptions {
    /// No page is larger than this.
    Size max_size = {2048, 2048};
    /// The least gap between two rectangles.
    int padding = 0;
    /// The least gap between a rectangle and the edge of its page.
    int border = 0;
    /// Allow quarter turns. It never gives a worse result.
    bool rotate = false;
    /// Make every page exactly this size; `max_size` is then ignored.
    std::optional<Size> size = std::nullopt;
    /// Make each side of a page a power of two.
    bool pot = false;
    bool square = false;
    Effort effort = Effort::normal;
    Strategy strategy = Strategy::search;
    /// Make every page exactly this wide and as low as it can be, up to `max_size.height`.
    std::optional<int> strip = std::nullopt;
};

struct Placement {
    /// An index into `Layout::pages`.
    int page = 0;
    /// As placed: a rotated rectangle has its width and height swapped.
    Rect rect;
    bool rotated = false;

    friend bool operator==(const Placement&, const Placement&) = default;
};

struct Layout {
    std::vector<Size> pages;
    /// One for each input, in input order.
    std::vector<Placement> placements;

    friend bool operator==(const Layout&, const Layout&) = default;
};

/// Places every rectangle, aiming for the fewest pages, then the least area, then square pages.
/// The same sizes and options always give the same layout. No rectangles give no pages.
Result<Layout> pack(std::span<const Size> sizes, const PackOptions& options = {},
                    Executor* executor = nullptr);

}  // namespace inlay
