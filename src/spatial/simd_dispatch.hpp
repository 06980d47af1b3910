#pragma once

#include <memory>

#include <inlay/quadtree.hpp>
#include <inlay/spatial_hash.hpp>

#include "core/simd/cpu.hpp"

namespace inlay::detail::spatial {

class HashIndex;
class TreeIndex;

/// Makes indexes that use one set of vector instructions.
struct IndexFactory {
    std::unique_ptr<HashIndex> (*make_hash)(SpatialHashOptions);
    std::unique_ptr<TreeIndex> (*make_tree)(QuadtreeOptions);
};

IndexFactory scalar_factory();
/// SSE2, NEON or WebAssembly's, which every processor that runs this build has.
IndexFactory baseline_factory();
IndexFactory avx2_factory();

inline IndexFactory factory_for(SimdPath wanted) {
    if (wanted == SimdPath::scalar) return scalar_factory();
#ifdef INLAY_HAS_AVX2
    if (wanted != SimdPath::sse2 && simd::runs_avx2()) return avx2_factory();
#endif
    return baseline_factory();
}

}  // namespace inlay::detail::spatial
