#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "alloc/regions.hpp"
#include "core/memory.hpp"

namespace inlay::detail::alloc {

/// Sorts lengths into classes, `2^Bits` to an octave, as the TLSF memory allocator does (Masmano,
/// Ripoll, Crespo and Real). The top bits of a float are just that.
template <unsigned Bits>
struct Classes {
    /// The last class whose least length is no more than this.
    static constexpr unsigned below(int length) {
        return top_bits(length + offset) - top_bits(offset);
    }
    /// The first class whose lengths are all this or more.
    static constexpr unsigned above(int length) { return below(length - 1) + 1; }

    static constexpr int least(unsigned number) {
        return static_cast<int>(std::bit_cast<float>((number + top_bits(offset)) << dropped)) -
               offset;
    }

private:
    /// Gives each of the shortest lengths one class, and no more.
    static constexpr int offset = 1 << Bits;
    static constexpr unsigned dropped = 23 - Bits;

    static constexpr unsigned top_bits(int value) {
        return std::bit_cast<std::uint32_t>(static_cast<float>(value)) >> dropped;
    }
};

using Heights = Classes<6>;
using Widths = Classes<3>;

/// Free regions in lists by the classes of their height and width, with bitmaps of the lists that
/// have any. Adding and removing take constant time.
class FreeBins {
public:
    explicit FreeBins(Regions& regions) : regions_(regions) {}

    /// Empties it, for regions up to this height.
    void reset(int greatest_height) {
        const std::size_t classes = Heights::above(greatest_height) + 1;
        last_class_ = Heights::below(greatest_height);
        widths_.assign(classes, 0);
        heights_.assign((classes / 64) + 1, 0);
        heads_.assign(classes * width_bins, nowhere);
    }

    void add(RegionId id) { add(id, Heights::below(regions_[id].rect.height)); }

    /// For a region whose class of height is known.
    void add(RegionId id, unsigned height) {
        Region& region = regions_[id];
        const unsigned width = width_bin(region.rect.width);
        const unsigned bin = (height * width_bins) + width;
        const RegionId head = std::exchange(heads_[bin], id);
        region.bin = {bin, nowhere, head};
        regions_[head].bin.previous = id;
        widths_[height] |= std::uint64_t{1} << width;
        heights_[height / 64] |= std::uint64_t{1} << (height % 64);
    }

    void remove(RegionId id) {
        const auto [bin, previous, next] = regions_[id].bin;
        const std::array links{&regions_[previous].bin.next, &heads_[bin]};
        *links[previous == nowhere ? 1 : 0] = next;
        unlinked({bin, previous, next});
    }

    /// Removes what `find` has just found, and returns its class of height.
    unsigned remove_found(RegionId id) {
        const auto [bin, previous, next] = regions_[id].bin;
        heads_[bin] = next;
        unlinked({bin, nowhere, next});
        return bin / width_bins;
    }

    /// The lowest region that holds `size`, and the narrowest of those, as near as the classes
    /// tell. It looks no higher than `tallest`, and may miss one that only just holds it.
    [[nodiscard]] RegionId find(Size size, int tallest) const {
        const unsigned last = std::min(Heights::below(tallest), last_class_);
        const std::uint64_t wide_enough = bins_from(size.width);
        for (unsigned height = Heights::above(size.height); height <= last; ++height) {
            std::uint64_t bins = widths_[height] & wide_enough;
            if (bins == 0) continue;
            bins &= bins - (regions_[head(height, bins)].rect.width < size.width ? 1 : 0);
            if (bins != 0) return head(height, bins);
        }
        return nowhere;
    }

    /// The same with no limit, and it misses none.
    [[nodiscard]] RegionId search(Size size) {
        const unsigned first = Heights::below(size.height);
        std::uint64_t tall_enough = ~std::uint64_t{0} << (first % 64);
        for (unsigned word = first / 64; word < heights_.size();
             ++word, tall_enough = ~std::uint64_t{0}) {
            for (std::uint64_t rest = heights_[word] & tall_enough; rest != 0; rest &= rest - 1) {
                const auto bit = static_cast<unsigned>(std::countr_zero(rest));
                const unsigned height = (64 * word) + bit;
                heights_[word] ^= std::uint64_t{widths_[height] == 0 ? 1U : 0U} << bit;
                if (const RegionId id = search_class(height, size); id != nowhere) return id;
            }
        }
        return nowhere;
    }

    /// Every region that it holds, or only `nowhere` if its lists and bitmaps disagree.
    [[nodiscard]] std::vector<RegionId> checked_contents() const;

    [[nodiscard]] std::size_t bytes() const { return bytes_held(heads_, widths_, heights_); }

private:
    static constexpr unsigned width_bins = 64;
    static unsigned width_bin(int width) { return std::min(Widths::below(width), width_bins - 1); }

    static std::uint64_t bins_from(int width) { return ~std::uint64_t{0} << width_bin(width); }

    [[nodiscard]] RegionId head(unsigned height, std::uint64_t bins) const {
        return heads_[(height * width_bins) + std::countr_zero(bins)];
    }

    void unlinked(BinLinks links) {
        regions_[links.next].bin.previous = links.previous;
        const std::uint64_t emptied = (links.previous | links.next) == nowhere ? 1 : 0;
        widths_[links.number / width_bins] ^= emptied << (links.number % width_bins);
    }

    [[nodiscard]] RegionId search_class(unsigned height, Size size) const {
        for (std::uint64_t bins = widths_[height] & bins_from(size.width); bins != 0;
             bins &= bins - 1) {
            for (RegionId id = head(height, bins); id != nowhere; id = regions_[id].bin.next) {
                if (size.fits_in(regions_[id].rect.size())) return id;
            }
        }
        return nowhere;
    }

    Regions& regions_;
    /// That of the greatest height.
    unsigned last_class_ = 0;
    std::vector<RegionId> heads_;
    /// For each class of height, a bit for each bin that has a region.
    std::vector<std::uint64_t> widths_;
    /// A bit for each class that has a region, or has had one since it was last searched.
    std::vector<std::uint64_t> heights_;
};

}  // namespace inlay::detail::alloc
