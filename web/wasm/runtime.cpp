// Input, output and `packRects`, for JavaScript.

#include "runtime.hpp"

#include <algorithm>

#include <inlay/pack.hpp>

namespace inlay::runtime {
namespace {

/// As `packRects` lays them out. 0 stands for no size, strip or height, and -1 for no order.
struct InputPackOptions {
    double max_aspect;
    Size max_size, size;
    int strip, height, padding, border, effort, strategy, sort;
    int reverse_sort, rotate, pot, square, unused;

    [[nodiscard]] PackOptions to_options() const {
        PackOptions options = {.max_size = max_size,
                               .padding = padding,
                               .border = border,
                               .rotate = rotate != 0,
                               .pot = pot != 0,
                               .square = square != 0,
                               .effort = static_cast<Effort>(effort),
                               .strategy = static_cast<Strategy>(strategy),
                               .max_aspect = max_aspect,
                               .reverse_sort = reverse_sort != 0};
        if (size != Size{}) options.size = size;
        if (strip != 0) options.strip = strip;
        if (height != 0) options.height = height;
        if (sort >= 0) options.sort = static_cast<Sort>(sort);
        return options;
    }
};
static_assert(sizeof(InputPackOptions) == 18 * sizeof(int));

/// The number of pages, each page's size, then each placement.
int give_layout(const Layout& layout) {
    return give_all<int>([&](std::vector<int>& numbers) {
        numbers = {static_cast<int>(layout.pages.size())};
        for (const auto [width, height] : layout.pages)
            numbers.insert(numbers.end(), {width, height});
        for (const auto& [page, rect, rotated] : layout.placements)
            numbers.insert(numbers.end(), {page, rect.x, rect.y, rect.width, rect.height, rotated});
    });
}

}  // namespace

/// Makes room for the next call's arrays, and returns its address.
INLAY_EXPORT int rt_input(std::size_t bytes) {
    return guarded([&] {
        if (input.size() < bytes) {
            input = std::vector<std::byte>();
            input.resize(bytes + (bytes / 8));
        }
        return reinterpret_cast<std::intptr_t>(input.data());
    });
}

INLAY_EXPORT const void* rt_output() {
    return output;
}

INLAY_EXPORT void rt_destroy(Object* object) {
    delete object;
}

/// Gives the layout and returns 0, or gives an error and returns its length.
INLAY_EXPORT int rt_pack_rects(std::size_t count) {
    return guarded([&] {
        InputReader reader;
        PackOptions options = reader.take<InputPackOptions>(1)[0].to_options();
        const auto sizes = reader.take<Size>(count);
        const auto upright = reader.take<int>(count);
        options.upright.assign(upright.begin(), upright.end());
        const Result<Layout> layout = pack(sizes, options);
        return layout ? std::min(give_layout(*layout), 0) : give_error(layout);
    });
}

}  // namespace inlay::runtime
