#include "image/deflate/huffman.hpp"

#include <algorithm>

namespace inlay::detail::deflate {
namespace {

/// Replaces rising weights by the depths of their leaves in a Huffman tree. Joined nodes arise in
/// rising order too, so two queues do the work of a heap.
void weights_to_depths(std::span<std::uint32_t> leaves) {
    std::array<std::uint32_t, 2 * most_symbols> weights{};
    std::array<std::uint16_t, 2 * most_symbols> parents{};
    std::ranges::copy(leaves, weights.begin());

    const std::size_t root = (2 * leaves.size()) - 2;
    std::size_t next_leaf = 0;
    std::size_t next_joined = leaves.size();
    for (std::size_t node = leaves.size(); node <= root; ++node) {
        for (int child = 0; child < 2; ++child) {
            const bool take_leaf =
                next_leaf < leaves.size() &&
                (next_joined == node || weights[next_leaf] <= weights[next_joined]);
            const std::size_t lightest = take_leaf ? next_leaf++ : next_joined++;
            weights[node] += weights[lightest];
            parents[lightest] = static_cast<std::uint16_t>(node);
        }
    }

    auto& depths = weights;
    depths[root] = 0;
    for (std::size_t node = root; node-- > 0;) depths[node] = depths[parents[node]] + 1;
    std::copy_n(depths.begin(), leaves.size(), leaves.begin());
}

std::uint16_t reversed(unsigned bits, unsigned length) {
    bits = ((bits & 0x5555U) << 1U) | ((bits >> 1U) & 0x5555U);
    bits = ((bits & 0x3333U) << 2U) | ((bits >> 2U) & 0x3333U);
    bits = ((bits & 0x0F0FU) << 4U) | ((bits >> 4U) & 0x0F0FU);
    bits = ((bits & 0x00FFU) << 8U) | ((bits >> 8U) & 0x00FFU);
    return static_cast<std::uint16_t>(bits >> (16 - length));
}

void assign_bits(std::span<Codeword> code) {
    std::array<unsigned, 16> with_length{};
    for (const Codeword word : code) ++with_length[word.length];
    std::array<unsigned, 16> next{};
    for (std::size_t length = 2; length < next.size(); ++length) {
        next[length] = 2 * (next[length - 1] + with_length[length - 1]);
    }
    for (Codeword& word : code) {
        if (word.length != 0) word.bits = reversed(next[word.length]++, word.length);
    }
}

}  // namespace

void build_code(std::span<const std::uint32_t> counts, int longest, std::span<Codeword> code) {
    constexpr unsigned symbol_bits = 16;
    std::array<std::uint64_t, most_symbols> ranked{};
    std::size_t used = 0;
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
        ranked[used] = (std::uint64_t{counts[symbol]} << symbol_bits) | symbol;
        if (counts[symbol] != 0) ++used;
    }
    for (std::size_t symbol = 0; used < 2; ++symbol) {
        if (counts[symbol] == 0) ranked[used++] = symbol;
    }
    std::ranges::sort(std::span(ranked).first(used));

    // Raising the rarest symbols' weights flattens the tree, and costs only where it matters least.
    std::array<std::uint32_t, most_symbols> depths{};
    for (std::uint32_t least = 1;; least *= 2) {
        for (std::size_t rank = 0; rank < used; ++rank) {
            depths[rank] = std::max(least, static_cast<std::uint32_t>(ranked[rank] >> symbol_bits));
        }
        weights_to_depths(std::span(depths).first(used));
        if (depths[0] <= static_cast<std::uint32_t>(longest)) break;
    }

    std::ranges::fill(code, Codeword{});
    for (std::size_t rank = 0; rank < used; ++rank) {
        code[static_cast<std::uint16_t>(ranked[rank])].length =
            static_cast<std::uint16_t>(depths[rank]);
    }
    assign_bits(code);
}

}  // namespace inlay::detail::deflate
