#pragma once

#include <wasm_simd128.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/simd/cpu.hpp"

namespace inlay::detail::simd::wasm {

struct F32x4 {
    v128_t lanes;

    static F32x4 all(float value) { return {wasm_f32x4_splat(value)}; }
    static F32x4 load(const void* from) { return {wasm_v128_load(from)}; }
    void store(float* to) const { wasm_v128_store(to, lanes); }
    void store_truncated(std::uint32_t* to) const {
        wasm_v128_store(to, wasm_i32x4_trunc_sat_f32x4(lanes));
    }
};

using Mask4 = F32x4;

inline F32x4 operator+(F32x4 a, F32x4 b) {
    return {wasm_f32x4_add(a.lanes, b.lanes)};
}
inline F32x4 operator-(F32x4 a, F32x4 b) {
    return {wasm_f32x4_sub(a.lanes, b.lanes)};
}
inline F32x4 operator*(F32x4 a, F32x4 b) {
    return {wasm_f32x4_mul(a.lanes, b.lanes)};
}
inline F32x4 operator/(F32x4 a, F32x4 b) {
    return {wasm_f32x4_div(a.lanes, b.lanes)};
}
inline F32x4 square_root(F32x4 a) {
    return {wasm_f32x4_sqrt(a.lanes)};
}
// The pseudo-minimum is one instruction on x86, where the true one takes eight. With its operands
// swapped it is SSE2's.
inline F32x4 min(F32x4 a, F32x4 b) {
    return {wasm_f32x4_pmin(b.lanes, a.lanes)};
}
inline F32x4 max(F32x4 a, F32x4 b) {
    return {wasm_f32x4_pmax(b.lanes, a.lanes)};
}
inline F32x4 operator<(F32x4 a, F32x4 b) {
    return {wasm_f32x4_lt(a.lanes, b.lanes)};
}
inline F32x4 operator<=(F32x4 a, F32x4 b) {
    return {wasm_f32x4_le(a.lanes, b.lanes)};
}
inline F32x4 operator&(F32x4 a, F32x4 b) {
    return {wasm_v128_and(a.lanes, b.lanes)};
}
inline F32x4 select(F32x4 mask, F32x4 then, F32x4 otherwise) {
    return {wasm_v128_bitselect(then.lanes, otherwise.lanes, mask.lanes)};
}
inline F32x4 truncated(F32x4 a) {
    return {wasm_f32x4_trunc(a.lanes)};
}
inline unsigned bits(F32x4 mask) {
    return wasm_i32x4_bitmask(mask.lanes);
}

template <int A, int B, int C, int D>
F32x4 shuffled(F32x4 a, F32x4 b) {
    return {wasm_i32x4_shuffle(a.lanes, b.lanes, A, B, C, D)};
}

inline float smallest(F32x4 a) {
    const F32x4 two = min(a, shuffled<2, 3, 2, 3>(a, a));
    return wasm_f32x4_extract_lane(min(two, shuffled<1, 1, 1, 1>(two, two)).lanes, 0);
}
inline float largest(F32x4 a) {
    const F32x4 two = max(a, shuffled<2, 3, 2, 3>(a, a));
    return wasm_f32x4_extract_lane(max(two, shuffled<1, 1, 1, 1>(two, two)).lanes, 0);
}

inline F32x4 smallest_onward(F32x4 a) {
    const F32x4 two = min(a, shuffled<1, 2, 3, 3>(a, a));
    return min(two, shuffled<2, 3, 2, 3>(two, two));
}

inline void store_four_sums(const std::uint32_t* numbers, std::uint32_t offset, std::uint32_t* to) {
    wasm_v128_store(to, wasm_i32x4_add(wasm_v128_load(numbers), wasm_u32x4_splat(offset)));
}

/// Overloads the one in floats_paired.hpp, whose loop is hard to predict. Most masks have one lane
/// or none, so this writes the first pair without a branch.
template <class Pair>
INLAY_ALWAYS_INLINE std::size_t store_pairs(const std::uint32_t* a, const std::uint32_t* b,
                                            unsigned mask, Pair* to) {
    const auto pair_at = [=](int lane) {
        return Pair{std::min(a[lane], b[lane]), std::max(a[lane], b[lane])};
    };
    to[0] = pair_at(std::countr_zero(mask | 0x80U));
    std::size_t count = mask != 0 ? 1 : 0;
#pragma clang loop unroll(disable)
    while ((mask &= mask - 1) != 0) to[count++] = pair_at(std::countr_zero(mask));
    return count;
}

struct U32x4 {
    v128_t lanes;

    static U32x4 all(std::uint32_t value) { return {wasm_u32x4_splat(value)}; }
    static U32x4 load(const std::uint32_t* from) { return {wasm_v128_load(from)}; }
};

inline unsigned disjoint(U32x4 a, U32x4 b) {
    return wasm_i32x4_bitmask(wasm_i32x4_eq(wasm_v128_and(a.lanes, b.lanes), wasm_i32x4_splat(0)));
}

inline void transpose(F32x4& a, F32x4& b, F32x4& c, F32x4& d) {
    const F32x4 ab_low = shuffled<0, 4, 1, 5>(a, b);
    const F32x4 cd_low = shuffled<0, 4, 1, 5>(c, d);
    const F32x4 ab_high = shuffled<2, 6, 3, 7>(a, b);
    const F32x4 cd_high = shuffled<2, 6, 3, 7>(c, d);
    a = shuffled<0, 1, 4, 5>(ab_low, cd_low);
    b = shuffled<2, 3, 6, 7>(ab_low, cd_low);
    c = shuffled<0, 1, 4, 5>(ab_high, cd_high);
    d = shuffled<2, 3, 6, 7>(ab_high, cd_high);
}

}  // namespace inlay::detail::simd::wasm
