#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace inlay::detail::deflate {

struct Codeword {
    /// First bit lowest, as deflate sends them.
    std::uint16_t bits = 0;
    /// 0 for a symbol that does not occur.
    std::uint16_t length = 0;
};

inline constexpr std::size_t most_symbols = 288;

/// A canonical Huffman code for symbols that occur so many times. It is always complete, with at
/// least two codewords, since some readers refuse any other.
void build_code(std::span<const std::uint32_t> counts, int longest, std::span<Codeword> code);

template <std::size_t Symbols>
std::array<Codeword, Symbols> code_for(const std::array<std::uint32_t, Symbols>& counts,
                                       int longest) {
    static_assert(Symbols <= most_symbols);
    std::array<Codeword, Symbols> code;
    build_code(counts, longest, code);
    return code;
}

}  // namespace inlay::detail::deflate
