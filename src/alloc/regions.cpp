#include "alloc/regions.hpp"

namespace inlay::detail::alloc {

void Regions::reset(Size size) {
    pool_.assign(2, {});
    pool_[nowhere].first_child = 1;
    pool_[1].rect = {0, 0, size.width, size.height};
    pool_[1].kind = Kind::free;
    first_spare_ = nowhere;
}

// What lies wholly outside is free, and so has no children.
void Regions::shrink(Size size) {
    for (Region& region : pool_) {
        region.rect.width = std::min(region.rect.width, size.width - region.rect.x);
        region.rect.height = std::min(region.rect.height, size.height - region.rect.y);
    }
    for (RegionId id = 0; id < end(); ++id) {
        const Region& region = pool_[id];
        if (region.kind != Kind::free || (region.rect.width > 0 && region.rect.height > 0))
            continue;
        const RegionId sibling = region.previous;
        remove(id);
        lift_if_alone(sibling);
    }
}

void Regions::stretch(Kind way, int new_length) {
    const int edge = length(pool_[root()].rect, way);
    for (Region& region : pool_) {
        if (start(region.rect, way) + length(region.rect, way) == edge)
            length(region.rect, way) += new_length - edge;
    }
}

void Regions::append(Kind way, int new_length) {
    const RegionId old_root = root();
    const int edge = length(pool_[old_root].rect, way);
    if (new_length == edge) return;
    nest(old_root, way);
    length(pool_[root()].rect, way) = new_length;
    length(pool_[old_root].rect, way) = new_length;
    cut(old_root, way, edge);
}

}  // namespace inlay::detail::alloc
