#include "atlas/hashing.hpp"

#include <new>

#include <xxhash.h>

namespace inlay::detail {

std::uint64_t hash_of(ByteSpan bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::uint64_t hash_of(const Image& image) {
    const std::span<const Rgba> pixels = image.pixels();
    return XXH3_64bits(pixels.data(), pixels.size_bytes()) +
           static_cast<unsigned>(image.size().width);
}

StreamHash::StreamHash()
    : state_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
    if (!state_) throw std::bad_alloc();
    XXH3_64bits_reset(state_.get());
}

void StreamHash::add(ByteSpan part) {
    XXH3_64bits_update(state_.get(), part.data(), part.size());
}

std::uint64_t StreamHash::value() const {
    return XXH3_64bits_digest(state_.get());
}

}  // namespace inlay::detail
