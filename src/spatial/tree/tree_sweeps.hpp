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
    /// Asking for this many boxes before looking at any lets the cache misses overlap.
    static constexpr std::uint32_t batch_size = 256;

    /// Some of a leaf's items, from the start of a block.
    struct Run {
        std::uint32_t block;
        std::uint32_t count;
    };

    void walk(NodeId node, bool asked) {
        if (!asked && tree_.count(node) <= batch_size) {
            list_below(node);
            ask();
            asked = true;
        }
        Box extent = no_box;
        if (!tree_.is_leaf(node)) {
            for (const NodeId child : tree_.children(node)) walk(child, asked);
            extent = united(next_.extents[tree_.first(node)]);
        } else if (asked) {
            extent = review({tree_.first(node), tree_.count(node)}, node);
        } else {
            extent = step_large_leaf(node);
        }
        next_.extents[node / 4].set(node % 4, extent);
    }

    Box step_large_leaf(NodeId leaf) {
        Box extent = no_box;
        for (std::uint32_t done = 0; done < tree_.count(leaf); done += batch_size) {
            const Run run{tree_.first(leaf) + (done / block_size),
                          std::min(tree_.count(leaf) - done, batch_size)};
            list(run);
            ask();
            extent = united(extent, review(run, leaf));
        }
        return extent;
    }

    void list_below(NodeId node) {
        if (tree_.is_leaf(node)) return list({tree_.first(node), tree_.count(node)});
        for (const NodeId child : tree_.children(node)) list_below(child);
    }

    void list(Run run) {
        for (std::uint32_t i = 0, block = run.block; i < run.count; i += block_size, ++block) {
            write_lanes<block_size>(&places_[listed_ + i], block * block_size, 0xFF);
            simd::prefetch(&tree_.ids[block * std::size_t{block_size}]);
            prefetch(next_.blocks[block]);
        }
        listed_ += run.count;
    }

    void ask() {
        stepper_({tree_.store(), {places_.data(), std::exchange(listed_, 0)}}, answers_.data());
        reviewed_ = 0;
    }

    /// Stores the next answers, and returns the extent of the items that stay in the leaf.
    Box review(Run run, NodeId leaf) {
        constexpr std::array<float, block_size> lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};
        const auto territory = BlockLanes::all(tree_.territory(leaf));
        const Box* const answers = &answers_[std::exchange(reviewed_, reviewed_ + run.count)];
        Block* const blocks = next_.blocks.data();
        Union extent;
        for (std::uint32_t i = 0, block = run.block; i < run.count; i += block_size, ++block) {
            const F32x8 used = load(lane_numbers) < F32x8::all(static_cast<float>(run.count - i));
            BlockLanes boxes = choose(used, gather(answers + i), BlockLanes::all(no_box));
            if (const F32x8 accepted = valid(boxes); bits(accepted) != bits(used)) [[unlikely]] {
                refused_ += std::popcount(bits(accepted) ^ bits(used));
                boxes = choose(accepted, boxes, BlockLanes::of(tree_.blocks[block]));
            }
            boxes.store(blocks[block]);

            const F32x8 staying = centred_in(boxes, territory);
            if (const unsigned strays = bits(staying) ^ bits(used); strays != 0) [[unlikely]] {
                next_.strays[block] = static_cast<std::uint8_t>(strays);
                boxes = choose(staying, boxes, BlockLanes::all(no_box));
            }
            extent.add(boxes);
        }
        return extent.box();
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
    std::size_t listed_ = 0;
    std::size_t reviewed_ = 0;
    std::array<std::uint32_t, batch_size + block_size> places_{};
    std::array<Box, batch_size + block_size> answers_;
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
