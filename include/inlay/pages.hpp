#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <inlay/detail/function_ref.hpp>
#include <inlay/geometry.hpp>
#include <inlay/result.hpp>

namespace inlay {

/// The longest side of a page that is allocated from at run time.
inline constexpr int max_allocator_side = 1 << 20;

/// A number outside its range counts as the nearest one within it.
struct PageOptions {
    /// From 1 to `max_allocator_side` each way.
    Size size = {1024, 1024};
    /// How far the page may be extended. At least `size`, so by default it cannot be.
    Size max_size = {};
    /// The least gap between two allocations, up to 4096. There is none at the page's edge.
    int padding = 0;
    /// Every allocation's x and y are multiples of this, from 1 to 4096.
    int alignment = 1;
};

/// Names an allocation of one page. It is null by default, and stale once freed or cleared.
struct AllocationId {
    std::uint64_t bits = 0;

    explicit constexpr operator bool() const { return bits != 0; }
    friend constexpr auto operator<=>(AllocationId, AllocationId) = default;
};

struct Allocation {
    AllocationId id = {};
    /// Of exactly the size asked for.
    Rect rect = {};

    friend constexpr bool operator==(Allocation, Allocation) = default;
};

struct PageNode {
    enum class State { free, used, divided };

    /// A used node's includes what was lost to padding, alignment and the height of its shelf.
    Rect rect = {};
    int depth = 0;
    State state = State::free;
    /// Of a used node.
    Allocation allocation = {};
};

struct PageStatistics {
    std::size_t allocations = 0;
    /// The pixels asked for.
    std::int64_t used_area = 0;
    /// The pixels that can still be handed out. The rest of the page is lost until something is
    /// freed.
    std::int64_t free_area = 0;
    /// How many pieces those are in, and the one with the most.
    std::size_t free_rects = 0;
    Rect largest_free = {};
    /// `used_area` over the page's.
    double occupancy = 0;
    /// The memory held.
    std::size_t bytes = 0;
};

namespace detail::alloc {
class Allocator;
}  // namespace detail::alloc

/// What `ShelfPage` and `TreePage` both do: hand out rectangles of a texture, and take them back.
/// An allocation never moves. A call that is refused changes nothing. One thread may use a page at
/// a time.
///
/// A page can be moved but not copied. One that was moved from can only be assigned or destroyed.
class PageAllocator {
public:
    PageAllocator(const PageAllocator&) = delete;
    PageAllocator& operator=(const PageAllocator&) = delete;

    /// Empty if there is no room, or a side is 0 or less. It never extends the page.
    [[nodiscard]] std::optional<Allocation> allocate(Size size);
    /// Refuses a stale id.
    bool free(AllocationId id);
    /// Frees everything, and keeps the size and the memory.
    bool clear();
    /// Takes from the heap now what this many allocations usually need. At most 10,000,000.
    bool reserve(std::size_t allocations);

    [[nodiscard]] std::optional<Rect> rect(AllocationId id) const;

    /// Opens an extension that doubles both sides, once or more. Refused if that passes the maximum
    /// or an extension is open.
    bool extend(int doublings = 1);
    /// The same, to a size that is larger one way and no smaller the other.
    bool extend_to(Size size);
    /// Keeps the new size. Refused if no extension is open.
    bool commit_extension();
    /// Goes back to the old size, and keeps what was allocated and freed meanwhile. Refused if no
    /// extension is open, or an allocation lies outside the old size.
    bool rollback_extension();
    [[nodiscard]] bool extension_is_open() const;

    /// Refuses to lower either side, or to pass `max_allocator_side`.
    bool set_max_size(Size size);
    [[nodiscard]] Size max_size() const;
    [[nodiscard]] Size size() const;
    /// Whether nothing is allocated.
    [[nodiscard]] bool empty() const;

    /// Visits each node before its children. The visitor may return false to stop. While it runs,
    /// the page refuses every change.
    template <std::invocable<PageNode> Visitor>
    void visit_nodes(Visitor&& visitor) const {
        visit_each_node([&](PageNode node) { return detail::wants_more(visitor, node); });
    }

    [[nodiscard]] PageStatistics statistics() const;
    /// A picture of the allocations, the free space and what is lost between them.
    [[nodiscard]] std::string svg() const;
    /// Checks the whole structure. An error means a bug in Inlay, or memory that was overwritten.
    [[nodiscard]] Result<void> validate() const;

protected:
    explicit PageAllocator(std::unique_ptr<detail::alloc::Allocator> allocator);
    PageAllocator(PageAllocator&&) noexcept;
    PageAllocator& operator=(PageAllocator&&) noexcept;
    ~PageAllocator();

private:
    void visit_each_node(detail::FunctionRef<bool(PageNode)> visitor) const;

    std::unique_ptr<detail::alloc::Allocator> allocator_;
};

/// Stands allocations of about one height side by side on shelves. It is the faster page, and stays
/// the fuller when they come and go.
class ShelfPage : public PageAllocator {
public:
    ShelfPage() : ShelfPage(PageOptions{}) {}
    explicit ShelfPage(PageOptions options);
};

/// Cuts the first free leaf of a binary tree down to size. It wastes nothing around an allocation,
/// and so suits a page of mixed sizes that is filled once.
class TreePage : public PageAllocator {
public:
    TreePage() : TreePage(PageOptions{}) {}
    explicit TreePage(PageOptions options);
};

}  // namespace inlay

template <>
struct std::hash<inlay::AllocationId> {
    std::size_t operator()(inlay::AllocationId id) const noexcept {
        return std::hash<std::uint64_t>{}(id.bits);
    }
};
