// Each frame's pairs are radix sorted, and merged with the last frame's.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

#include <inlay/pair_tracker.hpp>

namespace inlay {

namespace {

constexpr std::uint64_t pair_key(Pair pair) {
    return (std::uint64_t{pair.a} << 32U) | pair.b;
}

/// Least significant digit first. Bits that are the same in every key are skipped, so small ids
/// take few passes.
template <unsigned DigitBits>
void radix_sort_pairs(std::vector<Pair>& pairs, std::vector<Pair>& scratch) {
    constexpr std::uint64_t digit_mask = (1U << DigitBits) - 1;
    std::uint64_t unsorted_bits = 0;
    for (const Pair pair : pairs) unsorted_bits |= pair_key(pair) ^ pair_key(pairs.front());

    scratch.resize(pairs.size());
    while (unsorted_bits != 0) {
        const auto shift = static_cast<unsigned>(std::countr_zero(unsorted_bits));
        const auto digit_of = [&](Pair pair) {
            return static_cast<std::size_t>((pair_key(pair) >> shift) & digit_mask);
        };
        std::array<std::size_t, digit_mask + 1> places{};
        for (const Pair pair : pairs) ++places[digit_of(pair)];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
        for (const Pair pair : pairs) scratch[places[digit_of(pair)]++] = pair;
        pairs.swap(scratch);
        unsorted_bits &= ~(digit_mask << shift);
    }
}

void sort_pairs(std::vector<Pair>& pairs, std::vector<Pair>& scratch) {
    if (pairs.size() < 64) {
        std::ranges::sort(pairs, {}, pair_key);
    } else if (pairs.size() < 4096) {
        radix_sort_pairs<8>(pairs, scratch);
    } else {
        radix_sort_pairs<11>(pairs, scratch);
    }
}

}  // namespace

void PairTracker::update(std::span<const Pair> pairs) {
    // `pairs` may be one of this tracker's own spans, so it is copied before they change.
    previous_.swap(current_);
    if (pairs.size() > current_.capacity()) current_.reserve(pairs.size() + (pairs.size() / 2));
    current_.assign(pairs.begin(), pairs.end());
    reserve(current_.capacity());

    sort_pairs(current_, began_);
    current_.erase(std::ranges::unique(current_).begin(), current_.end());

    began_.clear();
    ended_.clear();
    auto old = previous_.cbegin();
    for (const Pair pair : current_) {
        while (old != previous_.cend() && pair_key(*old) < pair_key(pair)) ended_.push_back(*old++);
        if (old != previous_.cend() && *old == pair) {
            ++old;
        } else {
            began_.push_back(pair);
        }
    }
    ended_.insert(ended_.end(), old, previous_.cend());
}

bool PairTracker::contains(Pair pair) const {
    return std::ranges::binary_search(current_, pair);
}

void PairTracker::clear() {
    for (std::vector<Pair>* pairs : {&current_, &began_, &ended_}) pairs->clear();
}

void PairTracker::reserve(std::size_t count) {
    for (std::vector<Pair>* pairs : {&current_, &previous_, &began_, &ended_})
        pairs->reserve(count);
}

}  // namespace inlay
