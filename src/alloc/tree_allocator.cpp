// A binary tree. A request takes the first free leaf that holds it, first child first.

#include <algorithm>
#include <cstdint>

#include "alloc/allocator.hpp"
#include "core/simd/cpu.hpp"

namespace inlay::detail::alloc {

namespace {

/// Compares the short side over the long.
bool is_as_square(Size a, Size b) {
    const auto [a_short, a_long] = std::minmax(a.width, a.height);
    const auto [b_short, b_long] = std::minmax(b.width, b.height);
    return std::int64_t{a_short} * b_long >= std::int64_t{b_short} * a_long;
}

class TreeAllocator final : public Allocator {
public:
    explicit TreeAllocator(PageOptions options) : Allocator(options) { reindex(); }

    [[nodiscard]] const char* find_index_fault() const override {
        for (RegionId id = 0; id < regions().end(); ++id) {
            const Region& region = regions()[id];
            if (region.kind != Kind::spare && region.capacity != measure(region))
                return "a node's capacity is wrong";
        }
        return nullptr;
    }

    [[nodiscard]] std::size_t bytes() const override { return sizeof(*this) + regions().bytes(); }

private:
    RegionId place(Request request) override {
        const RegionId id = first_leaf_holding(request.needed);
        if (id == nowhere) return nowhere;

        const Size leaf = regions()[id].rect.size();
        const Size size{std::min(request.wanted.width, leaf.width),
                        std::min(request.wanted.height, leaf.height)};
        const bool width_first = is_as_square({leaf.width - size.width, leaf.height},
                                              {leaf.width, leaf.height - size.height});
        if (width_first) split(id, Kind::row, size.width);
        split(id, Kind::column, size.height);
        split(id, Kind::row, size.width);
        regions()[id].kind = Kind::used;
        update_from(id);
        return id;
    }

    void release(RegionId id) override {
        regions().free(id, [](RegionId) {});
        update_from(id);
    }

    /// Measures each region as the walk leaves it, which is after its children.
    void reindex() override {
        Regions& all = regions();
        RegionId id = all.root();
        while (id != nowhere) {
            while (all[id].first_child != nowhere) id = all[id].first_child;
            for (; id != nowhere; id = all[id].parent) {
                all[id].capacity = measure(all[id]);
                if (all[id].next != nowhere) break;
            }
            if (id != nowhere) id = all[id].next;
        }
    }

    /// A page that has never grown goes by the rule alone.
    [[nodiscard]] bool may_recut() const override { return has_grown(); }
    [[nodiscard]] std::size_t regions_for_each_allocation() const override { return 8; }

    [[nodiscard]] RegionId first_leaf_holding(Size size) const {
        const Regions& all = regions();
        const Capacity wanted = Capacity::of(size);
        int depth = 0;
        for (RegionId id = all.root(); id != nowhere;) {
            const Region& region = all[id];
            // Which of these comes next cannot be predicted.
            simd::prefetch(&all[region.first_child]);
            simd::prefetch(&all[region.next]);
            const bool may_hold = region.capacity.may_hold(wanted);
            if (may_hold && region.kind == Kind::free && size.fits_in(region.rect.size()))
                return id;
            id = all.after(id, !may_hold, depth);
        }
        return nowhere;
    }

    void split(RegionId leaf, Kind way, int first_length) {
        Regions& all = regions();
        if (length(all[leaf].rect, way) == first_length) return;
        all.nest(leaf, way);
        // No real capacity is this, so `update_from` will not stop here.
        all[all[leaf].parent].capacity = {{~std::uint64_t{0}, 0}};
        Region& rest = all[all.cut(leaf, way, first_length)];
        rest.capacity = measure(rest);
    }

    [[nodiscard]] Capacity measure(const Region& region) const {
        if (region.first_child == nowhere)
            return region.kind == Kind::free ? Capacity::of(region.rect.size()) : Capacity{};
        const Region& first = regions()[region.first_child];
        return first.capacity.with(regions()[first.next].capacity);
    }

    /// Goes up until a region's measure is what it was. Comparing before storing keeps the store in
    /// one piece, so the next step's load need not wait for it.
    void update_from(RegionId leaf) {
        Regions& all = regions();
        Region* region = &all[leaf];
        region->capacity = measure(*region);
        while (region->parent != nowhere) {
            const Region& sibling = all[region->previous | region->next];
            const Capacity capacity = region->capacity.with(sibling.capacity);
            region = &all[region->parent];
            if (region->capacity == capacity) return;
            region->capacity = capacity;
        }
    }
};

}  // namespace

std::unique_ptr<Allocator> make_tree_allocator(PageOptions options) {
    return std::make_unique<TreeAllocator>(options);
}

}  // namespace inlay::detail::alloc
