#pragma once

// The vector operations that loops over pixels need. Each back end gives the same results, and
// the loops are templates over it, so that tests can run every one.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/simd/cpu.hpp"

#ifdef INLAY_HAS_SSE2
#include <emmintrin.h>
#elif defined(INLAY_HAS_NEON)
#include <arm_neon.h>
#endif

namespace inlay::detail::simd {

struct Scalar {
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

#ifdef INLAY_HAS_SSE2

struct Sse2 {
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
