#include "alloc/region_check.hpp"

namespace inlay::detail::alloc {

namespace {

const char* check_children(const Regions& regions, RegionId id) {
    const Region& parent = regions[id];
    Rect rest = parent.rect;
    RegionId previous = nowhere;
    for (RegionId child = parent.first_child; child != nowhere;
         child = regions[previous = child].next) {
        const Region& region = regions[child];
        if (region.parent != id || region.previous != previous) return "a region's links disagree";
        if (previous != nowhere && region.kind == Kind::free &&
            regions[previous].kind == Kind::free) {
            return "two free regions should have merged";
        }
        Rect rect = region.rect;
        const int taken = length(rect, parent.kind);
        length(rect, parent.kind) = length(rest, parent.kind);
        if (rect != rest) return "a region is not where the one before it ends";
        start(rest, parent.kind) += taken;
        length(rest, parent.kind) -= taken;
    }
    if (previous == parent.first_child) return "a region has fewer than two children";
    return length(rest, parent.kind) == 0 ? nullptr : "a region's children do not fill it";
}

const char* check_region(const Regions& regions, RegionId id, const PageOptions& options) {
    const Region& region = regions[id];
    if (region.kind == Kind::spare) return "a spare region is in the tree";
    if (region.rect.width <= 0 || region.rect.height <= 0) return "a region has no area";
    if (region.rect.x % options.alignment != 0 || region.rect.y % options.alignment != 0)
        return "a region is not aligned";
    if (region.kind != Kind::free && region.kind != Kind::used) return check_children(regions, id);
    if (region.first_child != nowhere) return "a leaf has children";

    const Size needed{region.asked.width + options.padding, region.asked.height + options.padding};
    return region.kind == Kind::free || needed.fits_in(region.rect.size())
               ? nullptr
               : "an allocation is larger than its region";
}

}  // namespace

const char* find_region_fault(const Regions& regions, const PageOptions& options) {
    const Region& top = regions[regions.root()];
    const Rect whole{0, 0, options.size.width + options.padding,
                     options.size.height + options.padding};
    if (top.rect != whole || top.parent != nowhere || top.next != nowhere)
        return "the root is not the page";

    RegionId unaccounted = regions.end();
    for (RegionId id = 0; id < regions.end(); ++id)
        unaccounted -= regions[id].kind == Kind::spare ? 1 : 0;
    int depth = 0;
    for (RegionId id = regions.root(); id != nowhere;
         id = regions.after(id, false, depth), --unaccounted) {
        if (const char* fault = check_region(regions, id, options)) return fault;
    }
    return unaccounted == 0 ? nullptr : "a region has been lost";
}

}  // namespace inlay::detail::alloc
