#include "atlas/merge.hpp"

#include <unordered_set>

namespace inlay::detail {

std::vector<std::size_t> find_originals(std::span<const Sprite> sprites,
                                        std::span<const Treatment> treatments,
                                        std::span<const std::uint64_t> hashes) {
    const auto hash = [&](std::size_t index) { return static_cast<std::size_t>(hashes[index]); };
    const auto same = [&](std::size_t a, std::size_t b) {
        return hashes[a] == hashes[b] && treatments[a].extrude == treatments[b].extrude &&
               treatments[a].wrap == treatments[b].wrap && sprites[a].image == sprites[b].image;
    };
    std::unordered_set<std::size_t, decltype(hash), decltype(same)> seen(sprites.size(), hash,
                                                                         same);
    std::vector<std::size_t> originals(sprites.size());
    for (std::size_t index = 0; index < sprites.size(); ++index) {
        originals[index] = *seen.insert(index).first;
    }
    return originals;
}

}  // namespace inlay::detail
