#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/generations.hpp"
#include "spatial/tree/leaf_store.hpp"
#include "spatial/tree/tree.hpp"

namespace inlay::detail::spatial {

/// A smaller tree is quick with any layout, and is never reviewed.
inline constexpr std::size_t min_items_to_review = 256;

/// Changes a tree an item at a time, splitting and merging its nodes. Boxes must be valid.
class TreeEditor {
public:
    explicit TreeEditor(Tree& tree);

    /// Fails only if the tree is full.
    std::optional<Handle> insert(const LayeredItem& item);
    /// The slot of a handle that is not stale.
    [[nodiscard]] std::optional<std::uint32_t> find(Handle handle) const;
    void move(std::uint32_t slot, Box box);
    void remove(std::uint32_t slot);

    /// Moves escaped items to the leaves that contain their centres. An item has *escaped* if an
    /// update moved its centre out of its leaf; its ancestors' AABBs may not cover it.
    void reinsert(std::span<const std::uint32_t> slots);

    /// Puts every item where this layout says. Handles stay valid, and all AABBs are left dirty.
    void rebuild(const TreeLayout& layout);

    /// Changes are counted down to the next review of the layout. `review_is_due` is safe during
    /// one, and stays true until `set_next_review` ends it.
    void count_changes(std::size_t count) {
        const std::size_t left = changes_to_review_.load(std::memory_order_relaxed);
        changes_to_review_.store(left > count ? left - count : 0, std::memory_order_relaxed);
    }
    [[nodiscard]] bool review_is_due() const {
        return changes_to_review_.load(std::memory_order_acquire) == 0;
    }
    void set_next_review(std::size_t changes) {
        changes_to_review_.store(changes, std::memory_order_release);
    }

    void clear();
    void reserve(std::size_t items);

    [[nodiscard]] LeafStore& leaves() { return leaves_; }
    [[nodiscard]] const LeafStore& leaves() const { return leaves_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    void reinsert(std::uint32_t slot);
    [[nodiscard]] NodeId leaf_for(Slot slot) const;
    void attach(const LeafEntry& entry, NodeId top);
    LeafEntry detach(Slot slot);
    void split(NodeId leaf);
    std::uint32_t add_branch(NodeId parent, Vec2 middle);
    void build(NodeId node, std::span<LeafEntry> entries);
    [[nodiscard]] Vec2 fitted_middle(NodeId node, std::span<const LeafEntry> entries) const;
    void remove_nodes();
    void merge_above(NodeId leaf);
    void absorb(NodeId leaf, std::uint32_t branch);
    void mark_dirty(NodeId node);
    std::uint32_t new_branch();
    std::uint32_t new_slot();

    Tree& tree_;
    LeafStore leaves_;
    /// The heads of two free lists. Free branches are linked through `parent`.
    std::uint32_t free_branch_ = null_index;
    std::uint32_t free_slot_ = null_index;
    /// Counts insertions and is never reset, so that a reused slot gets a new handle.
    std::uint32_t generation_ = first_generation();
    std::atomic<std::size_t> changes_to_review_ = 0;
    /// A rebuild's copy of the items. Only a tree that is cleared and refilled keeps the memory, as
    /// it may be rebuilt every frame.
    std::vector<LeafEntry> entries_;
    bool refilled_ = false;
};

}  // namespace inlay::detail::spatial
