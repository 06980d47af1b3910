#include <iostream>
#include <vector>

#include <inlay/inlay.hpp>

int main() {
    const std::vector<inlay::Size> sizes = {{64, 64}, {128, 30}, {62, 64}};
    const inlay::Result<inlay::Layout> layout = inlay::pack(sizes, {.padding = 2});
    if (!layout) {
        std::cerr << layout.error().message << '\n';
        return 1;
    }
    std::cout << layout->pages[0].width << 'x' << layout->pages[0].height << '\n';  // 128x96
    for (const auto& [page, rect, rotated] : layout->placements) {
        std::cout << "page " << page << " at " << rect.x << ',' << rect.y << '\n';
    }
}
