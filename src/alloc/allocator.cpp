#include "alloc/allocator.hpp"

#include <algorithm>

namespace inlay::detail::alloc {

namespace {

constexpr int most_spacing = 4096;
constexpr std::size_t most_reserved = 10'000'000;

Size clamped_size(Size size, Size least) {
    return {std::clamp(size.width, least.width, max_allocator_side),
            std::clamp(size.height, least.height, max_allocator_side)};
}

/// Counts a visit for as long as it lasts, even if the visitor throws.
struct Visit {
    int* count;

    explicit Visit(int& visitors) : count(&visitors) { ++visitors; }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { --*count; }
};

}  // namespace

PageOptions within_range(PageOptions options) {
    const Size size = clamped_size(options.size, {1, 1});
    return {size, clamped_size(options.max_size, size),
            std::clamp(options.padding, 0, most_spacing),
            std::clamp(options.alignment, 1, most_spacing)};
}

bool can_raise_maximum(Size from, Size to) {
    return clamped_size(to, from) == to;
}

Allocator::Allocator(PageOptions options)
    : options_(within_range(options)), regions_(padded(options_.size)) {}

bool Allocator::clear() {
    if (visitors_ > 0) return false;
    regions_.reset(regions_.size());
    reindex();
    return true;
}

bool Allocator::reserve(std::size_t allocations) {
    if (allocations > most_reserved || visitors_ > 0) return false;
    regions_.reserve((regions_for_each_allocation() * allocations) + 64);
    return true;
}

bool Allocator::extend_to(Size size) {
    const bool larger = options_.size.fits_in(size) && size != options_.size;
    if (!larger || !size.fits_in(options_.max_size) || old_size_ || visitors_ > 0) return false;
    old_size_ = options_.size;
    options_.size = size;
    has_grown_ = true;
    grow(Kind::row, padded(size).width);
    grow(Kind::column, padded(size).height);
    reindex();
    return true;
}

bool Allocator::commit_extension() {
    if (!old_size_ || visitors_ > 0) return false;
    old_size_.reset();
    return true;
}

bool Allocator::rollback_extension() {
    if (!old_size_ || visitors_ > 0) return false;
    for (RegionId id = 0; id < regions_.end(); ++id) {
        if (regions_[id].kind != Kind::used) continue;
        const Rect rect = allocation_in(id).rect;
        if (!Size(rect.right(), rect.bottom()).fits_in(*old_size_)) return false;
    }
    options_.size = *old_size_;
    old_size_.reset();
    regions_.shrink(padded(options_.size));
    reindex();
    return true;
}

bool Allocator::set_max_size(Size size) {
    if (!can_raise_maximum(options_.max_size, size) || visitors_ > 0) return false;
    options_.max_size = size;
    return true;
}

void Allocator::visit(FunctionRef<bool(PageNode)> visitor) const {
    const Visit visit(visitors_);
    int depth = 0;
    for (RegionId id = regions_.root(); id != nowhere; id = regions_.after(id, false, depth)) {
        const Region& region = regions_[id];
        PageNode node{.rect = region.rect, .depth = depth};
        node.rect.width = std::min(node.rect.width, options_.size.width - node.rect.x);
        node.rect.height = std::min(node.rect.height, options_.size.height - node.rect.y);
        if (node.rect.width <= 0 || node.rect.height <= 0) continue;
        if (region.kind == Kind::used) {
            node.state = PageNode::State::used;
            node.allocation = allocation_in(id);
        } else if (region.kind != Kind::free) {
            node.state = PageNode::State::divided;
        }
        if (!visitor(node)) return;
    }
}

void Allocator::grow(Kind way, int new_length) {
    const int edge = length(regions_[regions_.root()].rect, way);
    bool touched = false;
    for (RegionId id = 0; id < regions_.end(); ++id) {
        Rect rect = regions_[id].rect;
        touched = touched ||
                  (regions_[id].kind == Kind::used && start(rect, way) + length(rect, way) == edge);
    }
    // What is added must start on the alignment.
    regions_.stretch(way, touched ? std::min(aligned(edge), new_length) : new_length);
    regions_.append(way, new_length);
}

/// The space outside the box around all the allocations is an L, which was cut one way or another
/// before anyone knew what would be asked of it. If the request fits one arm, this makes that
/// whole.
bool Allocator::recut_for(Size needed) {
    const Size room = regions_.size();
    const auto fits_below = [&] {
        return needed.height <= room.height - used_by_outermost().height;
    };
    const auto fits_beside = [&] { return needed.width <= room.width - used_by_outermost().width; };
    // On a full page the regions found last time nearly always rule it out, with no new search.
    if (!fits_below() && !fits_beside()) return false;
    find_outermost();
    const bool below = fits_below();
    if (!below && !fits_beside()) return false;

    regions_.shrink(used_by_outermost());
    if (below) regions_.append(Kind::row, room.width);
    regions_.append(Kind::column, room.height);
    regions_.append(Kind::row, room.width);
    reindex();
    return true;
}

Size Allocator::used_by_outermost() const {
    const auto rect = [&](RegionId id) {
        return id < regions_.end() && regions_[id].kind == Kind::used ? regions_[id].rect : Rect{};
    };
    return {rect(rightmost_).right(), rect(lowest_).bottom()};
}

void Allocator::find_outermost() {
    Size used;
    for (RegionId id = 0; id < regions_.end(); ++id) {
        if (regions_[id].kind != Kind::used) continue;
        const Rect rect = regions_[id].rect;
        if (rect.right() > used.width) rightmost_ = id;
        if (rect.bottom() > used.height) lowest_ = id;
        used = {std::max(used.width, rect.right()), std::max(used.height, rect.bottom())};
    }
}

}  // namespace inlay::detail::alloc
