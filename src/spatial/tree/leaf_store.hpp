#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "spatial/tree/tree.hpp"

namespace inlay::detail::spatial {

struct LeafEntry {
    Item item;
    std::uint32_t slot = 0;
};

/// Keeps each leaf's items in one run of blocks, with none unused. A run that cannot grow where it
/// is moves to the end, and when the end is reached all runs slide together.
class LeafStore {
public:
    explicit LeafStore(Tree& tree) : tree_(tree) {}

    /// Both change the leaf's count and the slots, but no extent and no other node's count.
    void append(NodeId leaf, LeafEntry entry);
    LeafEntry take(NodeId leaf, std::uint32_t position);

    /// Once many runs have moved, puts them all in the order of the tree, where a leaf's neighbours
    /// are near it in memory too. `spare` must be as long as the tree's blocks, and is overwritten.
    void tidy(std::vector<Block>& spare);

    void clear();
    void reserve(std::size_t blocks);

    /// No run lies past this block.
    [[nodiscard]] std::uint32_t end() const { return end_; }
    [[nodiscard]] NodeId owner(std::uint32_t block) const {
        return block < end_ ? owners_[block] : nobody;
    }
    [[nodiscard]] std::size_t bytes() const;

private:
    [[nodiscard]] LeafEntry read(std::uint32_t place) const;
    void write(NodeId leaf, std::uint32_t position, LeafEntry entry);
    void add_block(NodeId leaf);
    void move_to_end(NodeId leaf, std::uint32_t room);
    void move_run(NodeId leaf, std::uint32_t to);
    void compact();

    Tree& tree_;
    /// The leaf that each block belongs to, or nobody.
    std::vector<NodeId> owners_;
    std::uint32_t end_ = 0;
    /// How many blocks have gone to the end since the runs were in order.
    std::size_t displaced_ = 0;
};

}  // namespace inlay::detail::spatial
