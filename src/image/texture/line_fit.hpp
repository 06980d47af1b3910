#pragma once

// BC7 and BC3 store colours as evenly spaced points on a line between two endpoints. The encoders
// say which lines might suit a block, and the kernels here fit eight of them at a time.

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "image/texture/pixel_block.hpp"

namespace inlay::detail::texture {

/// A block by channel, then by pixel. A fit lowers the sum of `weight * error^2`.
struct WeightedBlock {
    std::array<std::array<float, 16>, 4> values;
    std::array<std::array<float, 16>, 4> weights;
    /// Roughly what alpha weighs, apart from the pixels that must stay clear.
    float alpha_weight;
};

WeightedBlock weigh_block(const PixelBlock& pixels, ColorWeight weight);

/// A p-bit is a low bit that all the channels of an endpoint have in common.
enum class PBits : std::uint8_t { none, shared, separate, ones };

/// What a line is to be fitted to, and how it is stored.
struct LineProblem {
    /// A bit for each pixel.
    std::uint16_t pixels = 0xFFFF;
    /// The channel that changes places with alpha. A line of three channels then has the first
    /// three, and a line of one the last.
    std::uint8_t swapped_channel = 3;
    /// Of each channel of an endpoint, counting any p-bit.
    std::array<std::uint8_t, 4> bits{};
    PBits p_bits = PBits::none;
    std::uint8_t last_index = 3;
    /// The points lie at whole multiples of one in this many.
    std::uint8_t denominator = 64;
    /// The search starts with the endpoints so many steps inside the outermost pixels. Other starts
    /// end in other local minima.
    std::array<float, 2> insets{};
};

struct Line {
    std::array<std::array<std::uint8_t, 4>, 2> endpoints{};
    /// Four bits for each pixel, counted from the first endpoint.
    std::uint64_t indices = 0;

    [[nodiscard]] int index(int pixel) const {
        return static_cast<int>((indices >> (4 * pixel)) & 15U);
    }
    /// The index must have been 0.
    void set_index(int pixel, int value) {
        indices |= static_cast<std::uint64_t>(value) << (4 * pixel);
    }

    void reverse(int last_index) {
        std::swap(endpoints[0], endpoints[1]);
        indices = (0x1111'1111'1111'1111U * last_index) - indices;
    }
};

struct FittedLine {
    Line line;
    float error = 0;
};

/// For each of BC7's partitions, how far the pixels lie off their subsets' principal axes, and how
/// far they spread along them. Both are weighted sums of squares.
struct PartitionEstimates {
    std::array<float, 64> off_axis;
    std::array<float, 64> along_axis;
};

inline constexpr std::size_t lines_at_once = 8;

/// The hot loops for one set of vector instructions. Every set gives the same results.
struct FitKernels {
    /// Fits up to `lines_at_once` lines of 1, 3 or 4 channels, refining each `rounds` times.
    void (*fit_lines)(const WeightedBlock& block, int channels, int rounds,
                      std::span<const LineProblem> problems, std::span<FittedLine> fits);
    /// For two subsets of 3 or 4 channels, or three subsets of 3.
    PartitionEstimates (*estimate_partitions)(const WeightedBlock& block, int subsets,
                                              int channels);
};

/// The best of `lines_at_once` fits of one line.
FittedLine fit_from_varied_starts(const WeightedBlock& block, int channels, int rounds,
                                  const LineProblem& problem, const FitKernels& kernels);

const FitKernels& scalar_fit_kernels();
/// SSE2, NEON or WebAssembly's, which every processor that runs this build has.
const FitKernels& baseline_fit_kernels();
const FitKernels& avx2_fit_kernels();

}  // namespace inlay::detail::texture
