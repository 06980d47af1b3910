#include "alloc/free_bins.hpp"

namespace inlay::detail::alloc {

std::vector<RegionId> FreeBins::checked_contents() const {
    std::vector<RegionId> contents;
    for (unsigned bin = 0; bin < widths_.size() * width_bins; ++bin) {
        const unsigned height = bin / width_bins;
        const unsigned width = bin % width_bins;
        if (((widths_[height] >> width) & 1U) != (heads_[bin] != nowhere ? 1U : 0U))
            return {nowhere};

        RegionId previous = nowhere;
        for (RegionId id = heads_[bin]; id != nowhere; id = regions_[previous = id].bin.next) {
            const Region& region = regions_[id];
            const bool belongs = Heights::below(region.rect.height) == height &&
                                 width_bin(region.rect.width) == width;
            if (!belongs || region.bin.number != bin || region.bin.previous != previous)
                return {nowhere};
            contents.push_back(id);
        }
    }
    return contents;
}

}  // namespace inlay::detail::alloc
