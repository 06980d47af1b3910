#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "spatial/threading.hpp"
#include "spatial/tree/tree.hpp"
#include "spatial/tuned/lanes.hpp"
#include "spatial/tuned/nearest_probe.hpp"
#include "spatial/tuned/ray_probe.hpp"

INLAY_SIMD_BEGIN
namespace inlay::detail::spatial::INLAY_SIMD_PATH {

inline void prefetch_node(const Tree& tree, NodeId node) {
    const std::uint32_t first = tree.first(node);
    if (!tree.is_leaf(node)) {
        simd::prefetch(&tree.branches[first]);
        return simd::prefetch(&tree.extents[first]);
    }
    for (std::uint32_t i = 0; i < std::min(blocks_for(tree.count(node)), 8U); ++i) {
        prefetch(tree.blocks[first + i]);
        simd::prefetch(&tree.ids[(first + i) * std::size_t{block_size}]);
    }
}

/// Calls `function(node)` for the nodes that fall to a part, children first. With the items counted
/// from leaf to leaf, a node falls to the part that has its first.
template <class Function>
void for_each_node(const Tree& tree, Part part, const Function& function, NodeId node = root,
                   std::size_t first_item = 0) {
    const std::size_t begin = part.begin(tree.count(root));
    const std::size_t count = tree.count(node);
    if (count == 0 || first_item + count <= begin || first_item >= part.end(tree.count(root)))
        return;
    if (!tree.is_leaf(node)) {
        for (const NodeId child : tree.children(node)) prefetch_node(tree, child);
        std::size_t item = first_item;
        for (const NodeId child : tree.children(node)) {
            for_each_node(tree, part, function, child, item);
            item += tree.count(child);
        }
    }
    if (first_item >= begin) function(node);
}

/// The ways through a tree.
class TreeWalks {
public:
    explicit TreeWalks(const Tree& tree) : tree_(tree) {}

    /// Calls `collect(block, mask)` with the items that overlap `box`, until it returns false.
    template <class Collect>
    [[nodiscard]] bool overlapping(Box box, Collect& collect) const {
        const auto lanes = BoxLanes<4>::all(box);
        std::array<std::uint32_t, stack_size> stack;
        std::array<NodeId, 32> leaves;
        stack[0] = top_branch();
        std::size_t height = 1;
        while (height > 0) {
            std::size_t found = 0;
            while (height > 0 && found + 4 <= leaves.size()) {
                const std::uint32_t number = stack[--height];
                const Branch& branch = tree_.branches[number];
                const unsigned met = lanes.overlapping(tree_.extents[number]);
                for (std::size_t child = 4; child-- > 0;) {
                    stack[height] = branch.first[child];
                    height += ((met & branch.divided) >> child) & 1U;
                }
                found += write_lanes<4>(&leaves[found], 4 * number, met & ~branch.divided);
            }
            if (!scan(std::span(leaves).first(found), box, collect)) return false;
        }
        return true;
    }

    template <class Collect>
    void list(Part part, Collect& collect) const {
        for_each_node(tree_, part, [&](NodeId node) {
            if (!tree_.is_leaf(node)) return;
            for (std::uint32_t i = 0; i < blocks_for(tree_.count(node)); ++i) {
                collect(tree_.first(node) + i, occupied(tree_.blocks[tree_.first(node) + i]));
            }
        });
    }

    void follow(RayProbe& ray) const {
        const unsigned start = (ray.backward(0) ? 1U : 0U) | (ray.backward(1) ? 2U : 0U);
        nearer_first(ray, [&](const Branch&) { return start; });
    }

    void surround(NearestProbe& probe) const {
        nearer_first(probe, [&](const Branch& branch) { return branch.quadrant(probe.point()); });
    }

    /// From how crowded the point's own leaf is.
    [[nodiscard]] float area_for_each_item(Vec2 point) const {
        NodeId node = root;
        while (!tree_.is_leaf(node)) {
            const std::uint32_t branch = tree_.first(node);
            const NodeId child = (4 * branch) + tree_.branches[branch].quadrant(point);
            if (tree_.count(child) < 4) break;
            node = child;
        }
        const Box cell = tree_.cell(node);
        const float area = (cell.max.x - cell.min.x) * (cell.max.y - cell.min.y);
        return area / static_cast<float>(tree_.count(node) + 1);
    }

private:
    /// Opening a node takes one off the stack and puts up to four on.
    static constexpr std::size_t stack_size = (3 * deepest_possible) + 8;

    [[nodiscard]] std::uint32_t top_branch() const {
        return tree_.is_leaf(root) ? 0 : tree_.first(root);
    }

    template <class Collect>
    [[nodiscard]] bool scan(std::span<const NodeId> leaves, Box box, Collect& collect) const {
        const auto lanes = BlockLanes::all(box);
        for (const NodeId leaf : leaves) {
            const std::uint32_t end = tree_.first(leaf) + blocks_for(tree_.count(leaf));
            for (std::uint32_t block = tree_.first(leaf); block < end; ++block) {
                if (!collect(block, lanes.overlapping(tree_.blocks[block]))) return false;
            }
        }
        return true;
    }

    /// Scans the leaves that pass the probe's test, starting in each branch at `nearest(branch)`.
    template <class Probe, class Nearest>
    void nearer_first(Probe& probe, const Nearest& nearest) const {
        struct Waiting {
            std::uint32_t first;
            /// A leaf's count, or `nobody`.
            std::uint32_t count;
            float distance;
        };
        std::array<Waiting, stack_size> stack;
        stack[0] = {top_branch(), nobody, 0};
        for (std::size_t height = 1; height > 0;) {
            const Waiting node = stack[--height];
            if (node.distance > probe.limit()) continue;
            if (node.count != nobody) {
                for (std::uint32_t i = 0; i < blocks_for(node.count); ++i)
                    probe.scan(node.first + i);
                continue;
            }
            const Branch& branch = tree_.branches[node.first];
            F32x4 lanes{};
            const unsigned passed = probe.test(tree_.extents[node.first], lanes);
            std::array<float, 4> distances{};
            lanes.store(distances.data());
            const unsigned start = nearest(branch);
            for (unsigned rank = 4; rank-- > 0;) {
                const unsigned child = rank ^ start;
                const std::uint32_t if_divided = 0U - ((branch.divided >> child) & 1U);
                stack[height] = {branch.first[child], branch.count[child] | if_divided,
                                 distances[child]};
                height += (passed >> child) & 1U;
            }
        }
    }

    const Tree& tree_;
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
