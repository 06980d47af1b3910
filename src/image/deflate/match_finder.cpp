#include "image/deflate/match_finder.hpp"

#include <algorithm>
#include <bit>

namespace inlay::detail::deflate {
namespace {

constexpr std::size_t pixel = 4;

/// Enough symbols to pay for a block's header; few enough for its code to follow the picture.
constexpr std::size_t symbols_in_a_block = 24'000;
constexpr int most_pairs_tried = 12;
constexpr std::size_t good_enough_length = 128;
/// Of a long match, only the last pixels are worth finding again.
constexpr std::size_t remembered_tail = 16 * pixel;

int bits_in(unsigned value) {
    return static_cast<int>(std::bit_width(value));
}

/// About how many bits a difference takes as a literal: the nearer to zero, the fewer.
constexpr auto literal_bits = [] {
    std::array<std::uint8_t, 256> bits{};
    for (unsigned byte = 0; byte < bits.size(); ++byte) {
        const unsigned size = 1 + std::min(byte, 256 - byte);
        bits[byte] = static_cast<std::uint8_t>(
            std::min(static_cast<unsigned>(std::bit_width(size * size * 3 / 2)), 10U));
    }
    return bits;
}();

std::size_t common_length(const std::uint8_t* a, const std::uint8_t* b, std::size_t most) {
    for (std::size_t length = 0; length < most; length += 8) {
        const auto difference = load<std::uint64_t>(a + length) ^ load<std::uint64_t>(b + length);
        if (difference != 0) return std::min(most, length + (std::countr_zero(difference) / 8));
    }
    return most;
}

bool same_pixel(const std::uint8_t* a, const std::uint8_t* b) {
    return load<std::uint32_t>(a) == load<std::uint32_t>(b);
}

std::size_t whole_pixels(std::size_t bytes) {
    return (bytes + pixel - 1) / pixel * pixel;
}

}  // namespace

void MatchFinder::begin(ByteSpan rows, std::size_t pitch, bool filtered) {
    rows_ = rows;
    pitch_ = pitch;
    filtered_ = filtered;
    done_ = 0;
    last_of_pixels_.fill(0);
    last_of_pairs_.fill(0);
    pairs_before_.fill(0);
}

bool MatchFinder::next(Block& block) {
    if (done_ == rows_.size()) return false;
    block.begin(&rows_[done_]);
    while (done_ < rows_.size() && block.symbols_up_to(&rows_[done_]) < symbols_in_a_block) {
        done_ = scan_row(done_, block);
    }
    block.close(rows_.data() + done_);
    return true;
}

inline MatchFinder::Mark& MatchFinder::last_of_pixel(std::size_t at) {
    return last_of_pixels_[(load<std::uint32_t>(&rows_[at]) * 0x9E3779B1U) >> (32 - hash_bits)];
}

inline MatchFinder::Mark& MatchFinder::last_of_pair(std::size_t at) {
    return last_of_pairs_[(load<std::uint64_t>(&rows_[at]) * 0x9E3779B97F4A7C15U) >>
                          (64 - hash_bits)];
}

inline void MatchFinder::remember(std::size_t at) {
    Mark& pair = last_of_pair(at);
    last_of_pixel(at) = static_cast<Mark>(at);
    pair_before(at) = pair;
    pair = static_cast<Mark>(at);
}

inline MatchFinder::Match MatchFinder::longest_at(std::size_t at) {
    const std::uint8_t* here = &rows_[at];
    const std::size_t most = rows_.size() - at;
    const std::size_t reach = std::min<std::size_t>(at, window_size);
    const auto distance_to = [at](Mark mark) -> unsigned { return static_cast<Mark>(at - mark); };
    const auto is_in_reach = [reach](unsigned distance) { return distance - 1 < reach; };

    const unsigned nearest = distance_to(last_of_pixel(at));
    unsigned distance = distance_to(last_of_pair(at));
    remember(at);
    if (!is_in_reach(nearest) || !same_pixel(here, here - nearest)) return {};

    Match best = {common_length(here, here - nearest, most), nearest};
    const auto consider = [&](unsigned other) {
        // A longer match must agree where the best one ends.
        const std::uint8_t* probe = here + best.length - 3;
        if (!same_pixel(probe, probe - other)) return;
        const std::size_t length = common_length(here, here - other, most);
        const int extra_bits = std::max(bits_in(other) - bits_in(best.distance), 0);
        if (length > best.length + (extra_bits / 4)) best = {length, other};
    };
    if (pitch_ <= reach && best.length < longest_match) consider(static_cast<unsigned>(pitch_));
    for (int tries = most_pairs_tried;
         tries > 0 && is_in_reach(distance) && best.length < good_enough_length; --tries) {
        consider(distance);
        const unsigned further = distance_to(pair_before(at - distance));
        if (further <= distance) break;
        distance = further;
    }
    return best;
}

/// Small differences are so cheap as literals that a short, far match can cost more than they do.
inline bool MatchFinder::pays(std::size_t start, Match match) const {
    if (!filtered_ || match.length >= 4 * pixel) return true;
    int bits = 0;
    for (const std::uint8_t byte : rows_.subspan(start, match.length)) bits += literal_bits[byte];
    return bits >= 10 + bits_in(match.distance);
}

std::size_t MatchFinder::scan_row(std::size_t from, Block& block) {
    const std::uint8_t* data = rows_.data();
    const std::size_t first_pixel = (from / pitch_ * pitch_) + 1;
    const std::size_t row_end = first_pixel + pitch_ - 1;
    for (std::size_t at = first_pixel + whole_pixels(std::max(from, first_pixel) - first_pixel);
         at < row_end;) {
        Match match = longest_at(at);
        std::size_t start = at;
        at += pixel;
        if (match.length == 0) continue;

        const auto earliest = std::max<std::size_t>(block.end() - data, match.distance);
        for (; start > earliest && data[start - 1] == data[start - 1 - match.distance]; --start)
            ++match.length;
        if (!pays(start, match)) continue;

        block.add_copy(data + start, match.length, match.distance);
        const std::size_t end = start + match.length;
        if (end >= row_end) return end;

        const std::size_t next = at + whole_pixels(end - at);
        for (at = next - std::min(next - at, remembered_tail); at < next; at += pixel) remember(at);
    }
    return row_end;
}

}  // namespace inlay::detail::deflate
