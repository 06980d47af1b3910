#include "core/simd/cpu.hpp"

#ifdef INLAY_HAS_AVX2

#define INLAY_SIMD_AVX2
#include "spatial/tuned/indexes.hpp"

inlay::detail::spatial::Path inlay::detail::spatial::avx2_path() {
    return avx2::this_path;
}

#endif
