#pragma once

// Vectors of four and eight floats, F32x4 and F32x8. floats_scalar.hpp says what they do.
//
// Code that uses them is compiled once for each SIMD path, by a source file that first defines
// INLAY_SIMD_SCALAR, INLAY_SIMD_AVX2, or neither for the baseline (SSE2, NEON or WebAssembly's).
// That code goes after all #includes, wrapped like this:
//
//     INLAY_SIMD_BEGIN
//     namespace ...::INLAY_SIMD_PATH { ... }
//     INLAY_SIMD_END
//
// A compiler flag would not do: it would put AVX2 in the standard library's inline functions too,
// and the linker might keep those copies for the whole program.

#include "core/simd/cpu.hpp"

#define INLAY_PRAGMA(...) _Pragma(#__VA_ARGS__)

#if !defined(INLAY_SIMD_AVX2)
#define INLAY_SIMD_BEGIN
#define INLAY_SIMD_END
#elif defined(__clang__)
#define INLAY_SIMD_BEGIN                                                               \
    INLAY_PRAGMA(clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), \
                                      apply_to = function))
#define INLAY_SIMD_END INLAY_PRAGMA(clang attribute pop)
#else
#define INLAY_SIMD_BEGIN \
    INLAY_PRAGMA(GCC push_options) INLAY_PRAGMA(GCC target("avx2,bmi,bmi2,popcnt"))
#define INLAY_SIMD_END INLAY_PRAGMA(GCC pop_options)
#endif

#if defined(INLAY_SIMD_AVX2)
#define INLAY_SIMD_PATH avx2
#include "core/simd/floats_avx2.hpp"
#elif defined(INLAY_HAS_SSE2) && !defined(INLAY_SIMD_SCALAR)
#define INLAY_SIMD_PATH sse2
#include "core/simd/floats_sse2.hpp"
#elif defined(INLAY_HAS_NEON) && !defined(INLAY_SIMD_SCALAR)
#define INLAY_SIMD_PATH neon
#include "core/simd/floats_neon.hpp"
#elif defined(INLAY_HAS_WASM_SIMD) && !defined(INLAY_SIMD_SCALAR)
#define INLAY_SIMD_PATH wasm
#include "core/simd/floats_wasm.hpp"
#else
#define INLAY_SIMD_PATH scalar
#include "core/simd/floats_scalar.hpp"
#endif

#ifndef INLAY_SIMD_AVX2
#include "core/simd/floats_paired.hpp"
#endif
