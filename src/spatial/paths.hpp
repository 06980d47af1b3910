#pragma once

#include <memory>

#include <inlay/quadtree.hpp>
#include <inlay/spatial_hash.hpp>

#include "core/simd/cpu.hpp"

namespace inlay::detail::spatial {

class HashIndex;
class TreeIndex;

/// Makes indexes that use one set of vector instructions.
struct Path {
    std::unique_ptr<HashIndex> (*make_hash)(SpatialHashOptions);
    std::unique_ptr<TreeIndex> (*make_tree)(QuadtreeOptions);
};

Path scalar_path();
/// SSE2 or NEON: what every processor of this kind has.
Path baseline_path();
Path avx2_path();

inline Path choose_path(SimdPath wanted) {
    if (wanted == SimdPath::scalar) return scalar_path();
#ifdef INLAY_HAS_AVX2
    if (wanted != SimdPath::sse2 && simd::runs_avx2()) return avx2_path();
#endif
    return baseline_path();
}

}  // namespace inlay::detail::spatial
