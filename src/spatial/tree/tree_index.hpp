#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <inlay/quadtree.hpp>

#include "spatial/index.hpp"
#include "spatial/tree/post_channel.hpp"
#include "spatial/tree/tree.hpp"
#include "spatial/tree/tree_editor.hpp"

namespace inlay::detail::spatial {

/// An update writes here and then swaps, so that the caller's function can query the tree as it
/// was.
struct NextFrame {
    std::vector<Block> blocks;
    std::vector<Boxes<4>> extents;
    /// For each block, the lanes whose centres have left the leaf.
    std::vector<std::uint8_t> strays;
};

/// A tree with its work for each frame: updating, and bringing extents up to date.
class TreeIndex : public Index {
public:
    explicit TreeIndex(QuadtreeOptions options);

    [[nodiscard]] TreeEditor& editor() { return editor_; }
    [[nodiscard]] PostChannel& posts() { return posts_; }
    [[nodiscard]] std::atomic<int>& parallel_depth() { return parallel_depth_; }

    UpdateReport update(Stepper stepper, Executor* executor);
    void reserve(std::size_t items);

    [[nodiscard]] const Tree& data() const { return tree_; }
    [[nodiscard]] std::size_t size() const final { return tree_.count(root); }
    [[nodiscard]] IndexStatistics statistics() const final;
    [[nodiscard]] const char* find_fault() const final;

private:
    void settle(Executor* executor) final;

    /// Brings the extents in a branch, and below it, up to date.
    virtual void refit(Tree& tree, std::uint32_t branch) = 0;
    /// Writes the next frame for `node` and all below it. Returns how many boxes were refused.
    virtual std::size_t step(const Tree& tree, NextFrame& next, NodeId node, Stepper stepper) = 0;

    std::size_t step_all(Stepper stepper, Executor* executor);
    void plan_tasks(int last_depth);
    void fork(NodeId node, int last_depth);
    void size_next_frame();
    std::size_t rehome_strays();

    Tree tree_;
    TreeEditor editor_;
    NextFrame next_;
    PostChannel posts_;
    std::atomic<int> parallel_depth_;
    /// The nodes that are tasks, and the nodes above them, children first.
    std::vector<NodeId> tasks_;
    std::vector<NodeId> forks_;
    std::vector<std::uint32_t> stray_slots_;
    std::vector<PostedItem> posted_;
};

}  // namespace inlay::detail::spatial
