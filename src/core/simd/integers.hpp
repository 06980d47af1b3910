#pragma once

// The vector operations that loops over pixels need. Each back end gives the same results, and
// the loops are templates over it, so that tests can run every one.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/simd/cpu.hpp"

// Emscripten turns each of these SSE2 operations into one of WebAssembly's.
#if defined(__SSE2__) || defined(INLAY_HAS_SSE2)
#include <emmintrin.h>
#elif defined(INLAY_HAS_NEON)
#include <arm_neon.h>
#endif

namespace inlay::detail::simd {

/// Four rows of four 32-bit words, each row anywhere.
using SourceRows = std::array<const void*, 4>;
using TargetRows = std::array<void*, 4>;

struct Scalar {
    static void transpose_4x4(SourceRows from, TargetRows to) {
        for (std::size_t row = 0; row < 4; ++row) {
            for (std::size_t column = 0; column < 4; ++column) {
                std::memcpy(static_cast<char*>(to[row]) + (4 * column),
                            static_cast<const char*>(from[column]) + (4 * row), 4);
            }
        }
    }

    /// How many bytes are equal at the start of `a` and `b`, of the 32 that it reads from each.
    static unsigned common_prefix_of_32(const std::uint8_t* a, const std::uint8_t* b) {
        return static_cast<unsigned>(std::mismatch(a, a + 32, b).first - a);
    }

    /// Eight signed 16-bit lanes.
    class I16x8 {
    public:
        /// Widens `Count` bytes, up to 8; the other lanes are zero.
        template <std::size_t Count>
        static I16x8 load_bytes(const std::uint8_t* bytes) {
            I16x8 result;
            std::copy_n(bytes, Count, result.lanes_.begin());
            return result;
        }
        /// The lanes must be from 0 to 255.
        template <std::size_t Count>
        void store_bytes(std::uint8_t* bytes) const {
            for (std::size_t i = 0; i < Count; ++i) bytes[i] = static_cast<std::uint8_t>(lanes_[i]);
        }

        friend I16x8 operator+(I16x8 a, I16x8 b) {
            return each([&](std::size_t i) { return a.lanes_[i] + b.lanes_[i]; });
        }
        friend I16x8 operator-(I16x8 a, I16x8 b) {
            return each([&](std::size_t i) { return a.lanes_[i] - b.lanes_[i]; });
        }
        /// This and the next work modulo 256, on lanes from 0 to 255.
        friend I16x8 add_bytes(I16x8 a, I16x8 b) {
            return each([&](std::size_t i) { return (a.lanes_[i] + b.lanes_[i]) % 256; });
        }
        friend I16x8 subtract_bytes(I16x8 a, I16x8 b) {
            return each([&](std::size_t i) { return (256 + a.lanes_[i] - b.lanes_[i]) % 256; });
        }
        /// Of lanes that are not negative, rounding down.
        friend I16x8 half(I16x8 a) {
            return each([&](std::size_t i) { return a.lanes_[i] / 2; });
        }
        friend I16x8 min(I16x8 a, I16x8 b) {
            return each([&](std::size_t i) { return std::min(a.lanes_[i], b.lanes_[i]); });
        }
        friend I16x8 max(I16x8 a, I16x8 b) {
            return each([&](std::size_t i) { return std::max(a.lanes_[i], b.lanes_[i]); });
        }
        friend I16x8 if_greater(I16x8 a, I16x8 b, I16x8 then, I16x8 otherwise) {
            return each([&](std::size_t i) {
                return a.lanes_[i] > b.lanes_[i] ? then.lanes_[i] : otherwise.lanes_[i];
            });
        }

    private:
        template <class Function>
        static I16x8 each(const Function& lane) {
            I16x8 result;
            for (std::size_t i = 0; i < 8; ++i)
                result.lanes_[i] = static_cast<std::int16_t>(lane(i));
            return result;
        }

        std::array<std::int16_t, 8> lanes_{};
    };
};

#if defined(__SSE2__) || defined(INLAY_HAS_SSE2)

struct Sse2 {
    static void transpose_4x4(SourceRows from, TargetRows to) {
        const auto row = [&](std::size_t index) {
            return _mm_loadu_si128(static_cast<const __m128i*>(from[index]));
        };
        const auto store_pair = [&](std::size_t index, __m128i upper, __m128i lower) {
            _mm_storeu_si128(static_cast<__m128i*>(to[index]), _mm_unpacklo_epi64(upper, lower));
            _mm_storeu_si128(static_cast<__m128i*>(to[index + 1]),
                             _mm_unpackhi_epi64(upper, lower));
        };
        const __m128i a = row(0);
        const __m128i b = row(1);
        const __m128i c = row(2);
        const __m128i d = row(3);
        store_pair(0, _mm_unpacklo_epi32(a, b), _mm_unpacklo_epi32(c, d));
        store_pair(2, _mm_unpackhi_epi32(a, b), _mm_unpackhi_epi32(c, d));
    }

    static unsigned common_prefix_of_32(const std::uint8_t* a, const std::uint8_t* b) {
        const auto equal_at = [&](int at) -> std::uint64_t {
            return static_cast<std::uint16_t>(_mm_movemask_epi8(
                _mm_cmpeq_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(a + at)),
                               _mm_loadu_si128(reinterpret_cast<const __m128i*>(b + at)))));
        };
        // Adding 1 carries through the run of equal bytes. The sum is never 0, which spares a test.
        return static_cast<unsigned>(std::countr_zero(equal_at(0) + (equal_at(16) << 16U) + 1));
    }

    class I16x8 {
    public:
        I16x8() = default;
        I16x8(__m128i lanes) : lanes_(lanes) {}

        template <std::size_t Count>
        static I16x8 load_bytes(const std::uint8_t* bytes) {
            std::int64_t bits = 0;
            std::memcpy(&bits, bytes, Count);
            return _mm_unpacklo_epi8(_mm_set_epi64x(0, bits), _mm_setzero_si128());
        }
        template <std::size_t Count>
        void store_bytes(std::uint8_t* bytes) const {
            const __m128i packed = _mm_packus_epi16(lanes_, lanes_);
            std::memcpy(bytes, &packed, Count);
        }

        friend I16x8 operator+(I16x8 a, I16x8 b) { return _mm_add_epi16(a.lanes_, b.lanes_); }
        friend I16x8 operator-(I16x8 a, I16x8 b) { return _mm_sub_epi16(a.lanes_, b.lanes_); }
        friend I16x8 add_bytes(I16x8 a, I16x8 b) { return _mm_add_epi8(a.lanes_, b.lanes_); }
        friend I16x8 subtract_bytes(I16x8 a, I16x8 b) { return _mm_sub_epi8(a.lanes_, b.lanes_); }
        friend I16x8 half(I16x8 a) { return _mm_srli_epi16(a.lanes_, 1); }
        friend I16x8 min(I16x8 a, I16x8 b) { return _mm_min_epi16(a.lanes_, b.lanes_); }
        friend I16x8 max(I16x8 a, I16x8 b) { return _mm_max_epi16(a.lanes_, b.lanes_); }
        friend I16x8 if_greater(I16x8 a, I16x8 b, I16x8 then, I16x8 otherwise) {
            const __m128i mask = _mm_cmpgt_epi16(a.lanes_, b.lanes_);
            return _mm_or_si128(_mm_and_si128(mask, then.lanes_),
                                _mm_andnot_si128(mask, otherwise.lanes_));
        }

    private:
        __m128i lanes_ = _mm_setzero_si128();
    };
};

using Native = Sse2;

#elif defined(INLAY_HAS_NEON)

struct Neon {
    static void transpose_4x4(SourceRows from, TargetRows to) {
        const auto row = [&](std::size_t index) {
            return vreinterpretq_u32_u8(vld1q_u8(static_cast<const std::uint8_t*>(from[index])));
        };
        const uint32x4x2_t even = vzipq_u32(row(0), row(2));
        const uint32x4x2_t odd = vzipq_u32(row(1), row(3));
        for (std::size_t index = 0; index < 4; ++index) {
            const uint32x4x2_t columns = vzipq_u32(even.val[index / 2], odd.val[index / 2]);
            vst1q_u8(static_cast<std::uint8_t*>(to[index]),
                     vreinterpretq_u8_u32(columns.val[index % 2]));
        }
    }

    static unsigned common_prefix_of_32(const std::uint8_t* a, const std::uint8_t* b) {
        // Narrowing leaves 4 bits for each byte.
        const auto prefix_at = [&](int at) {
            const uint16x8_t equal =
                vreinterpretq_u16_u8(vceqq_u8(vld1q_u8(a + at), vld1q_u8(b + at)));
            const std::uint64_t bits = vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(equal, 4)), 0);
            return static_cast<unsigned>(std::countr_one(bits)) / 4;
        };
        const unsigned first = prefix_at(0);
        return first + (first == 16 ? prefix_at(16) : 0);
    }

    class I16x8 {
    public:
        I16x8() = default;
        I16x8(int16x8_t lanes) : lanes_(lanes) {}

        template <std::size_t Count>
        static I16x8 load_bytes(const std::uint8_t* bytes) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, bytes, Count);
            return vreinterpretq_s16_u16(vmovl_u8(vcreate_u8(bits)));
        }
        template <std::size_t Count>
        void store_bytes(std::uint8_t* bytes) const {
            const uint8x8_t packed = vqmovun_s16(lanes_);
            std::memcpy(bytes, &packed, Count);
        }

        friend I16x8 operator+(I16x8 a, I16x8 b) { return vaddq_s16(a.lanes_, b.lanes_); }
        friend I16x8 operator-(I16x8 a, I16x8 b) { return vsubq_s16(a.lanes_, b.lanes_); }
        friend I16x8 add_bytes(I16x8 a, I16x8 b) {
            return vreinterpretq_s16_u8(vaddq_u8(a.bytes(), b.bytes()));
        }
        friend I16x8 subtract_bytes(I16x8 a, I16x8 b) {
            return vreinterpretq_s16_u8(vsubq_u8(a.bytes(), b.bytes()));
        }
        friend I16x8 half(I16x8 a) { return vshrq_n_s16(a.lanes_, 1); }
        friend I16x8 min(I16x8 a, I16x8 b) { return vminq_s16(a.lanes_, b.lanes_); }
        friend I16x8 max(I16x8 a, I16x8 b) { return vmaxq_s16(a.lanes_, b.lanes_); }
        friend I16x8 if_greater(I16x8 a, I16x8 b, I16x8 then, I16x8 otherwise) {
            return vbslq_s16(vcgtq_s16(a.lanes_, b.lanes_), then.lanes_, otherwise.lanes_);
        }

    private:
        [[nodiscard]] uint8x16_t bytes() const { return vreinterpretq_u8_s16(lanes_); }

        int16x8_t lanes_ = vdupq_n_s16(0);
    };
};

using Native = Neon;

#else

using Native = Scalar;

#endif

}  // namespace inlay::detail::simd
