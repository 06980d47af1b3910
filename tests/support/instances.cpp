#include "support/instances.hpp"

#include <algorithm>
#include <sstream>

namespace inlay::test {
namespace {

/// The cells below a CSV file's header, as words.
std::istringstream cells_of(const fs::path& file) {
    std::string text = read_text(file);
    std::ranges::replace(text, ',', ' ');
    return std::istringstream(text.substr(text.find('\n')));
}

}  // namespace

std::vector<Size> read_sizes(const fs::path& file) {
    std::istringstream cells = cells_of(file);
    std::vector<Size> sizes;
    for (Size size; cells >> size.width >> size.height;) sizes.push_back(size);
    return sizes;
}

std::vector<Instance> strip_instances(const fs::path& folder, bool rotate) {
    std::istringstream cells = cells_of(folder / "strip.csv");
    std::vector<Instance> instances;
    std::string set;
    int width = 0;
    int height = 0;
    for (std::string file; cells >> file >> set >> width >> height;) {
        instances.push_back(
            {set,
             read_sizes(folder / file),
             {.max_size = {max_page_side, max_page_side}, .rotate = rotate, .strip = width},
             height});
    }
    return instances;
}

std::vector<Instance> bin_instances(const fs::path& folder, bool rotate) {
    std::istringstream cells = cells_of(folder / "bins.csv");
    std::vector<Instance> instances;
    Size bin;
    int upright = 0;
    int turned = 0;
    for (std::string file; cells >> file >> bin.width >> bin.height >> upright >> turned;) {
        instances.push_back({"bins",
                             read_sizes(folder / file),
                             {.rotate = rotate, .size = bin},
                             rotate ? turned : upright});
    }
    return instances;
}

}  // namespace inlay::test
