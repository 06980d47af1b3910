#pragma once

#include <cstdint>

namespace inlay::detail {

/// SplitMix64 (Steele, Lea and Flood). The standard distributions differ between libraries, and
/// Inlay's results may not.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    /// From 0 to `bound` - 1; `bound` must be positive.
    constexpr int below(int bound) {
        return static_cast<int>(((next() >> 32U) * static_cast<std::uint64_t>(bound)) >> 32U);
    }

    /// From `low` to `high`, both included.
    constexpr int between(int low, int high) { return low + below(high - low + 1); }

    constexpr bool one_in(int odds) { return below(odds) == 0; }

    /// In [0, 1).
    constexpr double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

private:
    std::uint64_t state_;
};

}  // namespace inlay::detail
