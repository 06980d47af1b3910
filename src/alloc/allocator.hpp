#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <inlay/pages.hpp>

#include "alloc/regions.hpp"

namespace inlay::detail::alloc {

/// An allocation's size, with the padding on its right and below.
struct Request {
    /// The least that a free region must be.
    Size needed;
    /// Rounded up to the alignment. A region at the page's edge may have less, and that will do.
    Size wanted;
};

/// What stands behind `PageAllocator`: ids, growth, padding and alignment. A subclass places the
/// requests. The regions cover the page and one more padding, which the last allocations hang over.
class Allocator {
public:
    explicit Allocator(PageOptions options);
    Allocator(const Allocator&) = delete;
    Allocator& operator=(const Allocator&) = delete;
    virtual ~Allocator() = default;

    std::optional<Allocation> allocate(Size size);
    bool free(AllocationId id);
    bool clear();
    bool reserve(std::size_t allocations);

    bool extend_to(Size size);
    bool commit_extension();
    bool rollback_extension();
    bool set_max_size(Size size);

    [[nodiscard]] const PageOptions& options() const { return options_; }
    [[nodiscard]] const Regions& regions() const { return regions_; }
    [[nodiscard]] bool extension_is_open() const { return old_size_.has_value(); }
    /// Nowhere if the id is stale.
    [[nodiscard]] RegionId region_of(AllocationId id) const;
    [[nodiscard]] Allocation allocation_in(RegionId id) const;

    void visit(FunctionRef<bool(PageNode)> visitor) const;

    /// What is wrong with the subclass's index of the free regions, or null.
    [[nodiscard]] virtual const char* find_index_fault() const = 0;
    [[nodiscard]] virtual std::size_t bytes() const = 0;

protected:
    [[nodiscard]] Regions& regions() { return regions_; }
    [[nodiscard]] bool has_grown() const { return has_grown_; }
    [[nodiscard]] int aligned(int length) const {
        const int step = options_.alignment;
        return (length + step - 1) / step * step;
    }

private:
    /// Cuts a region for the request, and marks it used. Returns nowhere if there is no room.
    virtual RegionId place(Request request) = 0;
    virtual void release(RegionId id) = 0;
    /// Starts again from the regions as they are.
    virtual void reindex() = 0;
    [[nodiscard]] virtual bool may_recut() const = 0;
    /// With room to spare for the free regions that churn leaves.
    [[nodiscard]] virtual std::size_t regions_for_each_allocation() const = 0;

    [[nodiscard]] Size padded(Size size) const;
    void grow(Kind way, int new_length);
    bool recut_for(Size needed);
    [[nodiscard]] Size used_by_outermost() const;
    void find_outermost();

    PageOptions options_;
    Regions regions_;
    /// While an extension is open.
    std::optional<Size> old_size_;
    bool has_grown_ = false;
    /// Counts allocations and is never reset, so that a region's next one has another id.
    std::uint32_t serial_ = 0;
    /// The regions that reached farthest to the right and down, when they were last looked for.
    RegionId rightmost_ = 0;
    RegionId lowest_ = 0;
    mutable int visitors_ = 0;
};

// These are here so that they are compiled into their callers.

inline std::optional<Allocation> Allocator::allocate(Size size) {
    if (size.width <= 0 || size.height <= 0 || !size.fits_in(options_.size) || visitors_ > 0)
        return std::nullopt;
    const Size needed = padded(size);
    const Request request{needed, options_.alignment == 1
                                      ? needed
                                      : Size{aligned(needed.width), aligned(needed.height)}};
    RegionId id = place(request);
    if (id == nowhere) [[unlikely]] {
        if (!may_recut() || !recut_for(needed)) return std::nullopt;
        id = place(request);
    }
    serial_ = std::max(serial_ + 1, 1U);
    regions_[id].serial = serial_;
    regions_[id].asked = size;
    return allocation_in(id);
}

inline bool Allocator::free(AllocationId id) {
    const RegionId region = region_of(id);
    if (region == nowhere || visitors_ > 0) return false;
    release(region);
    return true;
}

inline RegionId Allocator::region_of(AllocationId id) const {
    const auto region = static_cast<RegionId>(id.bits);
    const bool live = region < regions_.end() && regions_[region].kind == Kind::used &&
                      regions_[region].serial == id.bits >> 32U;
    return live ? region : nowhere;
}

inline Allocation Allocator::allocation_in(RegionId id) const {
    const Region& region = regions_[id];
    return {{(std::uint64_t{region.serial} << 32U) | id},
            {region.rect.x, region.rect.y, region.asked.width, region.asked.height}};
}

inline Size Allocator::padded(Size size) const {
    return {size.width + options_.padding, size.height + options_.padding};
}

PageOptions within_range(PageOptions options);
bool can_raise_maximum(Size from, Size to);

std::unique_ptr<Allocator> make_shelf_allocator(PageOptions options);
std::unique_ptr<Allocator> make_tree_allocator(PageOptions options);

}  // namespace inlay::detail::alloc
