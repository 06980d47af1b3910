// The build cache's entries. The input is given a right checksum, so that it gets past the door.

#include "atlas/job/cache.hpp"

#include "atlas/hashing.hpp"
#include "atlas/layout/seats.hpp"
#include "targets.hpp"

namespace inlay::fuzz {
namespace {

constexpr std::size_t checksum_size = sizeof(std::uint64_t);

std::string read_an_entry(ByteSpan input) {
    Bytes file(input.size() + checksum_size);
    std::ranges::copy(input, file.begin());
    detail::store(&file[input.size()], detail::hash_of(input));
    const detail::CachedJob entry = detail::decode_entry(file, "fuzz");

    const std::array<detail::Seat, 1> seats = {{{{3, 2}}}};
    for (const detail::CachedLayout& cached : entry.layouts) {
        if (detail::is_a_layout_of(seats, {}, cached.layout) &&
            cached.layout.placements.at(0).rect.size().area() != 6)
            return "a wrong layout was accepted";
    }
    const Bytes again = detail::encode_entry(entry, "fuzz");
    return detail::encode_entry(detail::decode_entry(again, "fuzz"), "fuzz") == again
               ? ""
               : "it does not read back";
}

std::vector<std::string> cache_seeds() {
    const detail::CachedJob entry = {.job = 1,
                                     .survey = {2, {{0, true, 3}}},
                                     .summary = {1, 0, {{3, 2}}, 1, {{3, 2}}, {"a.png", "a.json"}},
                                     .outputs = {{4, 5}, {6, 0}},
                                     .report = 7,
                                     .warnings = {"a warning"},
                                     .layouts = {{8, {{{3, 2}}, {{0, {0, 0, 3, 2}}}}}}};
    const Bytes file = detail::encode_entry(entry, "fuzz");
    return {std::string(file.begin(), file.end() - checksum_size)};
}

}  // namespace

const Target cache = {"cache", read_an_entry, cache_seeds};

}  // namespace inlay::fuzz
