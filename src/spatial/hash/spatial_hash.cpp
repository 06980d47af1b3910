#include <inlay/spatial_hash.hpp>

#include "spatial/hash/grid_blocks.hpp"
#include "spatial/hash/hash_index.hpp"
#include "spatial/measure.hpp"
#include "spatial/paths.hpp"

namespace inlay {

using namespace detail::spatial;

namespace {

HashIndex& as_hash(Index& index) {
    return static_cast<HashIndex&>(index);
}

}  // namespace

SpatialHash::SpatialHash(SpatialHashOptions options)
    : SpatialQueries(choose_path(options.simd).make_hash(options)),
      intake_(&as_hash(index()).intake()) {}

bool SpatialHash::insert_with_care(Id id, Box box) {
    return is_valid(box) && as_hash(index()).insert({id, box});
}

std::size_t SpatialHash::insert_filled(std::size_t count, Filler fill, Executor* executor) {
    return as_hash(index()).insert_many(count, fill, executor);
}

bool SpatialHash::clear() {
    return as_hash(index()).clear();
}

bool SpatialHash::reserve(std::size_t count) {
    return as_hash(index()).reserve(count);
}

float SpatialHash::cell_size() const {
    const auto reading = index().read();
    return as_hash(index()).cell_size();
}

void SpatialHash::visit_each_block(Box box, detail::FunctionRef<bool(HashBlock)> visitor) const {
    if (!is_valid(box)) return;
    const auto reading = index().read();
    visit_tested_blocks(as_hash(index()).data(), box, visitor);
}

void SpatialHash::visit_each_block(Circle circle,
                                   detail::FunctionRef<bool(HashBlock)> visitor) const {
    if (is_valid_circle(circle)) visit_each_block(box_around(circle), visitor);
}

}  // namespace inlay
