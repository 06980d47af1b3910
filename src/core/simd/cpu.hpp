#pragma once

// Which vector instructions this build can contain, and which this processor runs.

#if (defined(__SSE2__) && !defined(__wasm__)) || defined(_M_X64)
#define INLAY_HAS_SSE2
#endif

// g++ for Windows does not align the stack for 256-bit values.
#if defined(__x86_64__) && defined(__GNUC__) && (defined(__clang__) || !defined(_WIN32))
#define INLAY_HAS_AVX2
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#define INLAY_HAS_NEON
#endif

#ifdef __wasm_simd128__
#define INLAY_HAS_WASM_SIMD
#endif

// For a loop with a very short body, which g++ does not unroll by itself.
#ifdef __GNUC__
#define INLAY_UNROLL _Pragma("GCC unroll 4")
#else
#define INLAY_UNROLL
#endif

// For the innermost tests, which compilers stop inlining once they have several callers, and for
// the rare work that would crowd a loop around them.
#ifdef __GNUC__
#define INLAY_ALWAYS_INLINE [[gnu::always_inline]] inline
#define INLAY_NEVER_INLINE [[gnu::noinline]]
#else
#define INLAY_ALWAYS_INLINE inline
#define INLAY_NEVER_INLINE
#endif

namespace inlay::detail::simd {

/// Any address is safe, even an invalid one. A function that only prefetches must be always inline,
/// or g++ may find that it has no effect and drop the call.
INLAY_ALWAYS_INLINE void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

INLAY_ALWAYS_INLINE void prefetch_to_l2([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address, 0, 2);
#endif
}

#ifdef INLAY_HAS_AVX2
/// Whether the processor has all that `INLAY_SIMD_BEGIN` turns on for AVX2.
inline bool runs_avx2() {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}
#endif

}  // namespace inlay::detail::simd
