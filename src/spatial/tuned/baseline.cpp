#include "spatial/tuned/indexes.hpp"

inlay::detail::spatial::Path inlay::detail::spatial::baseline_path() {
    return INLAY_SIMD_PATH::this_path;
}
