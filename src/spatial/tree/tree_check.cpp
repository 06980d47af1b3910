#include "spatial/tree/tree_check.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace inlay::detail::spatial {

namespace {

const char* check_leaf(const Tree& tree, const LeafStore& leaves, NodeId leaf) {
    const std::uint32_t count = tree.count(leaf);
    if (count > tree.capacity() && tree.depth(leaf) < tree.options.max_depth)
        return "a leaf should have split";

    Box extent = no_box;
    for (std::uint32_t position = 0; position < blocks_for(count) * block_size; ++position) {
        const std::uint32_t place = tree.place({leaf, position});
        if (leaves.owner(place / block_size) != leaf)
            return "a leaf uses a block that is not its own";
        const Box box = tree.store().box(place);
        if (position >= count) {
            if (box != no_box) return "a leaf holds more than its count";
            continue;
        }
        if (!is_valid(box) || !tree.is_home(leaf, box)) return "an item is in the wrong leaf";
        const Slot slot = tree.slots[tree.slot_at[place]];
        if (slot.serial == 0 || slot.leaf != leaf || slot.position != position)
            return "a handle has lost its item";
        extent = united(extent, box);
    }
    return extent == tree.extent(leaf) ? nullptr : "a leaf's extent does not fit its items";
}

const char* check_divided(const Tree& tree, NodeId node) {
    if (tree.count(node) <= tree.merge_count()) return "a node should have merged";
    if (tree.depth(node) >= tree.options.max_depth) return "a node is too deep";

    const Branch& branch = tree.branches[tree.first(node)];
    if (branch.parent != node || branch.depth != tree.depth(node) + 1 ||
        branch.territory != tree.territory(node)) {
        return "a node's children are not its own";
    }
    if (std::reduce(branch.count.begin(), branch.count.end()) != tree.count(node))
        return "a node's count is wrong";
    return united(tree.extents[tree.first(node)]) == tree.extent(node)
               ? nullptr
               : "a node's extent does not fit its children";
}

}  // namespace

const char* find_tree_fault(const Tree& tree, const LeafStore& leaves) {
    const char* fault = nullptr;
    std::size_t blocks = 0;
    tree.visit([&](NodeId node) {
        blocks += tree.is_leaf(node) ? blocks_for(tree.count(node)) : 0;
        fault = tree.is_leaf(node) ? check_leaf(tree, leaves, node) : check_divided(tree, node);
        return fault == nullptr;
    });
    if (fault != nullptr) return fault;

    for (std::uint32_t block = 0; block < leaves.end(); ++block)
        blocks -= leaves.owner(block) != nobody ? 1 : 0;
    if (blocks != 0) return "a block has been lost";
    const auto handles =
        std::ranges::count_if(tree.slots, [](Slot slot) { return slot.serial != 0; });
    return std::cmp_equal(handles, tree.count(root)) ? nullptr
                                                     : "there are not as many handles as items";
}

}  // namespace inlay::detail::spatial
