#pragma once

// The two passes that go through a tree's boxes leaf by leaf.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "spatial/tree/tree_index.hpp"
#include "spatial/tuned/lanes.hpp"

INLAY_SIMD_BEGIN
namespace inlay::detail::spatial::INLAY_SIMD_PATH {

/// A box around all that is added.
class Union {
public:
    void add(const BlockLanes& boxes) {
        all_ = {min(all_.min_x, boxes.min_x), min(all_.min_y, boxes.min_y),
                max(all_.max_x, boxes.max_x), max(all_.max_y, boxes.max_y)};
    }
    [[nodiscard]] Box box() const {
        return {{smallest(all_.min_x), smallest(all_.min_y)},
                {largest(all_.max_x), largest(all_.max_y)}};
    }

private:
    BlockLanes all_ = BlockLanes::all(no_box);
};

inline void refit_stale(Tree& tree, std::uint32_t branch) {
    for (unsigned stale = std::exchange(tree.branches[branch].stale, 0); stale != 0;
         stale &= stale - 1) {
        const NodeId node = (4 * branch) + std::countr_zero(stale);
        const std::uint32_t first = tree.first(node);
        if (tree.is_leaf(node)) {
            Union extent;
            for (std::uint32_t i = 0; i < blocks_for(tree.count(node)); ++i) {
                extent.add(BlockLanes::of(tree.blocks[first + i]));
            }
            tree.set_extent(node, extent.box());
        } else {
            refit_stale(tree, first);
            tree.set_extent(node, united(tree.extents[first]));
        }
    }
}

/// Asks for the next boxes below a node, and works out the next frame's extents and strays.
class FrameStepper {
public:
    FrameStepper(const Tree& tree, NextFrame& next, Stepper stepper)
        : tree_(tree), next_(next), stepper_(stepper) {}

    /// Returns how many boxes were refused.
    std::size_t step(NodeId node) {
        walk(node, false);
        return refused_;
    }

private:
    /// Asking for this many boxes before looking at any lets the caller's cache misses overlap.
    static constexpr std::uint32_t batch_size = 512;

    void walk(NodeId node, bool asked) {
        if (!asked && (tree_.count(node) <= batch_size || tree_.is_leaf(node))) {
            ask(node);
            asked = true;
        }
        if (tree_.is_leaf(node)) return next_.extents[node / 4].set(node % 4, review(node));
        for (const NodeId child : tree_.children(node)) walk(child, asked);
        next_.extents[node / 4].set(node % 4, united(next_.extents[tree_.first(node)]));
    }

    void ask(NodeId node) const {
        if (tree_.count(node) == 0) return;
        if (tree_.is_leaf(node)) {
            return stepper_(tree_.store(), tree_.first(node), tree_.count(node),
                            next_.blocks.data());
        }
        for (const NodeId child : tree_.children(node)) ask(child);
    }

    /// Returns the extent of the items that stay.
    Box review(NodeId leaf) {
        constexpr std::array<float, block_size> lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};
        const auto territory = BlockLanes::all(tree_.territory(leaf));
        const std::uint32_t count = tree_.count(leaf);
        const Block* const old_blocks = tree_.blocks.data();
        Block* const blocks = next_.blocks.data();
        Union extent;
        for (std::uint32_t i = 0, block = tree_.first(leaf); i < count; i += block_size, ++block) {
            const F32x8 used = load(lane_numbers) < F32x8::all(static_cast<float>(count - i));
            BlockLanes boxes = BlockLanes::of(blocks[block]);
            const F32x8 accepted = used & valid(boxes);
            boxes = choose(accepted, boxes, BlockLanes::of(old_blocks[block]));
            boxes.store(blocks[block]);

            const F32x8 staying = centred_in(boxes, territory);
            extent.add(choose(staying, boxes, BlockLanes::all(no_box)));
            if (bits(accepted & staying) != bits(used)) [[unlikely]] {
                refused_ += std::popcount(bits(used) & ~bits(accepted));
                next_.strays[block] = static_cast<std::uint8_t>(bits(used) & ~bits(staying));
            }
        }
        return extent.box();
    }

    static F32x8 valid(const BlockLanes& boxes) {
        return (F32x8::all(-largest_float) <= min(boxes.min_x, boxes.min_y)) &
               (boxes.min_x <= boxes.max_x) & (boxes.min_y <= boxes.max_y) &
               (max(boxes.max_x, boxes.max_y) <= F32x8::all(largest_float));
    }

    /// Must agree with `Tree::is_home`.
    static F32x8 centred_in(const BlockLanes& boxes, const BlockLanes& territory) {
        const F32x8 half = F32x8::all(0.5);
        const F32x8 x = (boxes.min_x * half) + (boxes.max_x * half);
        const F32x8 y = (boxes.min_y * half) + (boxes.max_y * half);
        return (territory.min_x <= x) & (x < territory.max_x) & (territory.min_y <= y) &
               (y < territory.max_y);
    }

    static BlockLanes choose(F32x8 mask, const BlockLanes& then, const BlockLanes& otherwise) {
        return {
            select(mask, then.min_x, otherwise.min_x), select(mask, then.min_y, otherwise.min_y),
            select(mask, then.max_x, otherwise.max_x), select(mask, then.max_y, otherwise.max_y)};
    }

    const Tree& tree_;
    NextFrame& next_;
    Stepper stepper_;
    std::size_t refused_ = 0;
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
