#define INLAY_SIMD_SCALAR
#include "spatial/tuned/indexes.hpp"

inlay::detail::spatial::Path inlay::detail::spatial::scalar_path() {
    return scalar::this_path;
}
