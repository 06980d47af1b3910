// Makes one SIMD path stand in for the other, so that the linker leaves the other's code out.

#include "spatial/simd_dispatch.hpp"

namespace inlay::detail::spatial {

#ifdef INLAY_RUNTIME_SCALAR
IndexFactory baseline_factory() {
    return scalar_factory();
}
#else
IndexFactory scalar_factory() {
    return baseline_factory();
}
#endif

}  // namespace inlay::detail::spatial
