#include "spatial/tree/tree_editor.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/simd/cpu.hpp"
#include "spatial/buffers.hpp"
#include "spatial/partition.hpp"

namespace inlay::detail::spatial {

TreeEditor::TreeEditor(Tree& tree) : tree_(tree), leaves_(tree) {
    clear();
}

std::optional<Handle> TreeEditor::insert(const LayeredItem& item) {
    if (tree_.size == max_index_size) return std::nullopt;
    ++tree_.size;
    count_changes(1);
    const std::uint32_t slot = new_slot();
    generation_ = std::max(generation_ + 1, 1U);
    tree_.slots[slot].generation = generation_;
    attach({item, slot}, tree_.layout.root_for(item.box));
    return Handle{(std::uint64_t{generation_} << 32U) | slot};
}

std::optional<std::uint32_t> TreeEditor::find(Handle handle) const {
    const auto slot = static_cast<std::uint32_t>(handle.bits);
    const auto generation = static_cast<std::uint32_t>(handle.bits >> 32U);
    if (generation == 0 || slot >= tree_.slots.size() || tree_.slots[slot].generation != generation)
        return std::nullopt;
    return slot;
}

void TreeEditor::move(std::uint32_t slot, Box box) {
    const Slot where = tree_.slots[slot];
    tree_.set_box(tree_.place(where), box);
    mark_dirty(where.leaf);
    count_changes(1);
    if (!tree_.contains_centre(where.leaf, box)) reinsert(slot);
}

void TreeEditor::remove(std::uint32_t slot) {
    const Slot where = tree_.slots[slot];
    mark_dirty(where.leaf);
    detach(where);
    --tree_.size;
    tree_.slots[slot] = {.leaf = std::exchange(free_slot_, slot)};
    merge_above(where.leaf);
}

void TreeEditor::reinsert(std::span<const std::uint32_t> slots) {
    for (std::size_t i = 0; i < slots.size(); ++i) {
        // Each stage of prefetching reads what the one before has fetched.
        const auto later = [&](std::size_t steps) -> const Slot& {
            return tree_.slots[slots[std::min(i + steps, slots.size() - 1)]];
        };
        // A leaf's last item fills the gap that another leaves.
        const auto last_beside = [&](Slot slot) {
            return Slot{slot.leaf, tree_.count(slot.leaf) - 1};
        };
        simd::prefetch(&later(8));
        simd::prefetch(&tree_.branch_of(later(6).leaf));
        simd::prefetch(&tree_.aabbs[later(6).leaf / 4]);
        leaves_.prefetch(later(4));
        leaves_.prefetch(last_beside(later(4)));
        simd::prefetch(&tree_.slots[tree_.slot_at[tree_.place(last_beside(later(2)))]]);
        const NodeId target = leaf_for(later(2));
        simd::prefetch(&tree_.aabbs[target / 4]);
        leaves_.prefetch({target, tree_.count(target)});

        reinsert(slots[i]);
    }
}

/// The leaf that contains the item's centre.
NodeId TreeEditor::leaf_for(Slot slot) const {
    const Box box = tree_.store().box(tree_.place(slot));
    NodeId node = tree_.layout.root_for(box);
    while (!tree_.is_leaf(node))
        node = (4 * tree_.first(node)) + tree_.branches[tree_.first(node)].quadrant(centre(box));
    return node;
}

// Merging comes last, so that a step to the next leaf does not merge their parent and split it
// again.
void TreeEditor::reinsert(std::uint32_t slot) {
    const Slot where = tree_.slots[slot];
    const LeafEntry entry = leaves_.take(where.leaf, where.position);
    const Box box = entry.item.box;

    // Most items go to a leaf close by, so the counts are changed only below a common ancestor.
    const bool one_root = tree_.layout.root_count() == 1;
    NodeId top = where.leaf;
    while (!Tree::is_root(top)) {
        top = tree_.parent(top);
        --tree_.count(top);
        if (one_root && tree_.contains_centre(top, box)) break;
    }
    for (NodeId node = tree_.parent(top); node != null_index; node = tree_.parent(node)) {
        const Box aabb = union_of(tree_.aabb(node), box);
        if (aabb == tree_.aabb(node)) break;
        tree_.set_aabb(node, aabb);
    }
    attach(entry, one_root ? top : tree_.layout.root_for(box));
    merge_above(where.leaf);
}

void TreeEditor::rebuild(const TreeLayout& layout) {
    entries_.clear();
    entries_.reserve(tree_.slots.capacity());
    tree_.visit([&](NodeId node) {
        for (std::uint32_t i = 0; tree_.is_leaf(node) && i < tree_.count(node); ++i)
            entries_.push_back(leaves_.read(tree_.place({node, i})));
    });
    remove_nodes();
    tree_.layout = layout;
    std::span<LeafEntry> rest = entries_;
    for (NodeId node = root; node < layout.root_count(); ++node) {
        const std::size_t count = branchless_partition(
            rest, [&](const LeafEntry& entry) { return layout.root_for(entry.item.box) == node; });
        mark_dirty(node);
        build(node, rest.first(count));
        rest = rest.subspan(count);
    }
    if (!refilled_) entries_ = std::vector<LeafEntry>();
}

void TreeEditor::build(NodeId node, std::span<LeafEntry> entries) {
    if (entries.size() <= tree_.capacity() || tree_.depth(node) == tree_.options.max_depth) {
        for (const LeafEntry& entry : entries) leaves_.append(node, entry);
        return;
    }
    const Vec2 wanted = tree_.layout.fitted ? fitted_middle(node, entries)
                                            : tree_.layout.middle_of(tree_.domain(node));
    const std::uint32_t branch = add_branch(node, wanted);
    const Vec2 middle = tree_.branches[branch].middle;
    tree_.first(node) = branch;
    tree_.count(node) = static_cast<std::uint32_t>(entries.size());
    tree_.branch_of(node).divided |= Tree::bit(node);

    const auto halves = [middle](std::span<LeafEntry> all, std::size_t axis) {
        const std::size_t count = branchless_partition(all, [&](const LeafEntry& entry) {
            return coordinate(centre(entry.item.box), axis) < coordinate(middle, axis);
        });
        return std::array{all.first(count), all.subspan(count)};
    };
    NodeId child = 4 * branch;
    for (const std::span<LeafEntry> half : halves(entries, 1)) {
        for (const std::span<LeafEntry> quarter : halves(half, 0)) build(child++, quarter);
    }
}

/// Items in a small part of a cell are split at their own middle, as in a compressed quadtree, so
/// that empty space uses up no depth. That is not done across a thin strip, which would leave
/// slivers.
Vec2 TreeEditor::fitted_middle(NodeId node, std::span<const LeafEntry> entries) const {
    Box centres = empty_box;
    for (const LeafEntry& entry : entries)
        centres = union_of(centres, {centre(entry.item.box), centre(entry.item.box)});
    const float spread = longer_side(centres);
    const auto middle_on = [&](std::size_t axis) {
        const bool compress =
            8 * spread < side(tree_.cell(node), axis) && 2 * side(centres, axis) > spread;
        return coordinate(compress ? clamped(centre(centres), centres)
                                   : tree_.layout.middle_of(tree_.domain(node)),
                          axis);
    };
    return {middle_on(0), middle_on(1)};
}

void TreeEditor::clear() {
    refilled_ = refilled_ || tree_.size > 0;
    remove_nodes();
    tree_.layout = {.bounds = tree_.options.bounds};
    tree_.size = 0;
    tree_.slots.clear();
    tree_.layers.clear();
    free_slot_ = null_index;
    set_next_review(min_items_to_review);
}

void TreeEditor::remove_nodes() {
    tree_.branches.assign(1, Branch{});
    ensure_size(tree_.aabbs, 1);
    tree_.aabbs[0] = empty_boxes<4>();
    leaves_.clear();
    free_branch_ = null_index;
}

// Evenly spread items make the most leaves just after they have all split, each a quarter full.
void TreeEditor::reserve(std::size_t items) {
    const std::size_t leaves = (4 * items / tree_.capacity()) + 4;
    const std::size_t full_blocks = items / block_size;
    const std::size_t part_blocks = std::min(leaves / 2, items);
    tree_.slots.reserve(items);
    leaves_.reserve(full_blocks + part_blocks + std::min<std::size_t>(items, 64));
    tree_.branches.reserve((leaves / 3) + 16);
    ensure_size(tree_.aabbs, tree_.branches.capacity());
}

std::size_t TreeEditor::bytes() const {
    return leaves_.bytes() + bytes_held(tree_.branches, tree_.aabbs, tree_.slots, entries_);
}

/// Adds the entry to `top` and the nodes below it.
void TreeEditor::attach(const LeafEntry& entry, NodeId top) {
    const Vec2 point = centre(entry.item.box);
    NodeId node = top;
    while (true) {
        tree_.set_aabb(node, union_of(tree_.aabb(node), entry.item.box));
        if (tree_.is_leaf(node)) break;
        ++tree_.count(node);
        const std::uint32_t branch = tree_.first(node);
        node = (4 * branch) + tree_.branches[branch].quadrant(point);
    }
    leaves_.append(node, entry);
    split(node);
}

LeafEntry TreeEditor::detach(Slot slot) {
    for (NodeId node = tree_.parent(slot.leaf); node != null_index; node = tree_.parent(node)) {
        --tree_.count(node);
    }
    return leaves_.take(slot.leaf, slot.position);
}

/// Splits a leaf that is over capacity, recursively.
void TreeEditor::split(NodeId leaf) {
    const std::uint32_t count = tree_.count(leaf);
    if (count <= tree_.capacity() || tree_.depth(leaf) == tree_.options.max_depth) return;

    const std::uint32_t branch = add_branch(leaf, tree_.layout.middle_of(tree_.domain(leaf)));
    mark_dirty(leaf);
    for (std::uint32_t position = count; position-- > 0;) {
        const LeafEntry entry = leaves_.take(leaf, position);
        leaves_.append((4 * branch) + tree_.branches[branch].quadrant(centre(entry.item.box)),
                       entry);
    }
    tree_.first(leaf) = branch;
    tree_.count(leaf) = count;
    tree_.branch_of(leaf).divided |= Tree::bit(leaf);
    for (const NodeId child : tree_.children(leaf)) split(child);
}

/// Makes four empty leaves, which the parent does not know of yet.
std::uint32_t TreeEditor::add_branch(NodeId parent, Vec2 middle) {
    // Wide items suit wide cells, and tall ones tall cells, so their first splits are in two.
    if (tree_.depth(parent) < std::min(3, tree_.options.max_depth / 5)) {
        NodeId top = parent;
        while (!Tree::is_root(top)) top = tree_.parent(top);
        if (top == wide_root) middle.x = infinity;
        if (top == tall_root) middle.y = infinity;
    }
    const std::uint32_t branch = new_branch();
    tree_.branches[branch] = {.domain = tree_.domain(parent),
                              .middle = middle,
                              .parent = parent,
                              .depth = static_cast<std::uint8_t>(tree_.depth(parent) + 1),
                              .dirty = 0b1111};
    return branch;
}

/// Makes a leaf of the highest ancestor that has become sparse, if there is one.
void TreeEditor::merge_above(NodeId leaf) {
    NodeId node = leaf;
    while (!Tree::is_root(node) && tree_.count(tree_.parent(node)) <= tree_.merge_threshold())
        node = tree_.parent(node);
    if (node == leaf) return;

    tree_.branch_of(node).divided ^= Tree::bit(node);
    tree_.count(node) = 0;
    absorb(node, std::exchange(tree_.first(node), 0));
    mark_dirty(node);
}

void TreeEditor::absorb(NodeId leaf, std::uint32_t branch) {
    for (NodeId child = 4 * branch; child < 4 * (branch + 1); ++child) {
        if (!tree_.is_leaf(child)) {
            absorb(leaf, tree_.first(child));
            continue;
        }
        while (tree_.count(child) > 0)
            leaves_.append(leaf, leaves_.take(child, tree_.count(child) - 1));
    }
    tree_.branches[branch].parent = std::exchange(free_branch_, branch);
}

void TreeEditor::mark_dirty(NodeId node) {
    for (; node != null_index && !tree_.is_dirty(node); node = tree_.parent(node)) {
        tree_.branch_of(node).dirty |= Tree::bit(node);
    }
}

std::uint32_t TreeEditor::new_branch() {
    if (free_branch_ != null_index)
        return std::exchange(free_branch_, tree_.branches[free_branch_].parent);
    tree_.branches.emplace_back();
    ensure_size(tree_.aabbs, tree_.branches.capacity());
    return static_cast<std::uint32_t>(tree_.branches.size() - 1);
}

std::uint32_t TreeEditor::new_slot() {
    if (free_slot_ != null_index) return std::exchange(free_slot_, tree_.slots[free_slot_].leaf);
    if (tree_.slots.size() == tree_.slots.capacity()) reserve(grown_capacity(tree_.slots.size()));
    tree_.slots.emplace_back();
    return static_cast<std::uint32_t>(tree_.slots.size() - 1);
}

}  // namespace inlay::detail::spatial
