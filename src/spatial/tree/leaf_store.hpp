#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/simd/cpu.hpp"
#include "spatial/tree/tree.hpp"

namespace inlay::detail::spatial {

struct LeafEntry {
    LayeredItem item;
    std::uint32_t slot = 0;
};

/// Keeps each leaf's items contiguous, in one run of blocks. A run that cannot grow in place moves
/// to the end of the store, and when the store is full it is compacted.
class LeafStore {
public:
    explicit LeafStore(Tree& tree) : tree_(tree) {}

    /// Both change the leaf's count and the slots, but no AABB and no other node's count.
    void append(NodeId leaf, const LeafEntry& entry);
    LeafEntry take(NodeId leaf, std::uint32_t position);

    [[nodiscard]] LeafEntry read(std::uint32_t place) const;
    void set_layers(std::uint32_t place, Layers layers);

    /// The slot may be one past its leaf's items.
    INLAY_ALWAYS_INLINE void prefetch(Slot slot) const {
        const std::size_t block = std::min<std::size_t>(tree_.place(slot) / block_size, end_ - 1);
        simd::prefetch(&tree_.blocks[block].min);
        simd::prefetch(&tree_.blocks[block].max);
        simd::prefetch(&tree_.ids[block * block_size]);
        simd::prefetch(&tree_.slot_at[block * block_size]);
        simd::prefetch(&owners_[block]);
    }

    /// Once many runs have moved, puts them all in tree order, so that neighbouring leaves are
    /// close in memory. `spare` must be as long as the tree's blocks, and is overwritten.
    void defragment(std::vector<Block>& spare, Executor* executor);

    void clear();
    void reserve(std::size_t blocks);

    /// No run lies past this block.
    [[nodiscard]] std::uint32_t end() const { return end_; }
    [[nodiscard]] NodeId owner(std::uint32_t block) const {
        return block < end_ ? owners_[block] : null_index;
    }
    [[nodiscard]] std::size_t bytes() const;

private:
    void write(NodeId leaf, std::uint32_t position, const LeafEntry& entry);
    void add_block(NodeId leaf);
    void move_to_end(NodeId leaf, std::uint32_t block_count);
    void move_run(NodeId leaf, std::uint32_t to);
    void compact();

    Tree& tree_;
    /// The leaf that owns each block, or `null_index`.
    std::vector<NodeId> owners_;
    std::uint32_t end_ = 0;
    /// How many blocks have gone to the end since the runs were in order.
    std::size_t displaced_ = 0;
};

/// Checks the tree's invariants. Returns the first one broken, or null.
const char* find_tree_error(const Tree& tree, const LeafStore& leaves);

}  // namespace inlay::detail::spatial
