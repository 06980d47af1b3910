#include "spatial/tree/leaf_store.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <span>
#include <utility>

#include "core/parallel.hpp"
#include "spatial/buffers.hpp"
#include "spatial/threading.hpp"

namespace inlay::detail::spatial {

namespace {

template <class T>
void move_elements(std::vector<T>& buffer, std::size_t from, std::size_t to, std::size_t count) {
    std::memmove(&buffer[to], &buffer[from], count * sizeof(T));
}

/// Makes block `sources[i]` block `i`. Its labels (the ids, slots and layers) pass through `spare`
/// before its boxes go there.
void gather_blocks(Tree& tree, std::span<const std::uint32_t> sources, std::vector<Block>& spare,
                   Executor* executor) {
    const auto for_each_block = [&](const auto& function) {
        constexpr std::size_t parts = 16;
        parallel_for(executor, parts, [&](std::size_t number) {
            const Part part{number, parts};
            for (std::size_t i = part.begin(sources.size()); i < part.end(sources.size()); ++i)
                function(i, std::size_t{sources[i]});
        });
    };
    const auto for_each_label = [&](std::size_t block, const auto& function) {
        static_assert(sizeof(Block) >= (2 * sizeof(Id) * block_size) + sizeof(LayerBlock));
        function(&tree.ids[block * block_size], block_size * sizeof(Id));
        function(&tree.slot_at[block * block_size], block_size * sizeof(std::uint32_t));
        if (!tree.layers.empty()) function(&tree.layers[block], sizeof(LayerBlock));
    };
    for_each_block([&](std::size_t to, std::size_t from) {
        auto* bytes = reinterpret_cast<std::byte*>(&spare[to]);
        for_each_label(from, [&](void* label, std::size_t size) {
            std::memcpy(std::exchange(bytes, bytes + size), label, size);
        });
    });
    for_each_block([&](std::size_t to, std::size_t from) {
        const auto* bytes = reinterpret_cast<const std::byte*>(&spare[to]);
        for_each_label(to, [&](void* label, std::size_t size) {
            std::memcpy(label, std::exchange(bytes, bytes + size), size);
        });
        spare[to] = tree.blocks[from];
    });
    tree.blocks.swap(spare);
}

}  // namespace

void LeafStore::append(NodeId leaf, const LeafEntry& entry) {
    if (tree_.count(leaf) % block_size == 0) add_block(leaf);
    write(leaf, tree_.count(leaf)++, entry);
}

LeafEntry LeafStore::take(NodeId leaf, std::uint32_t position) {
    const std::uint32_t first = tree_.first(leaf) * block_size;
    const std::uint32_t last = first + --tree_.count(leaf);
    const LeafEntry entry = read(first + position);
    write(leaf, position, read(last));
    tree_.set_box(last, empty_box);
    if (last % block_size == 0) owners_[last / block_size] = null_index;
    return entry;
}

void LeafStore::defragment(std::vector<Block>& spare, Executor* executor) {
    const bool nearly_full = end_ + (end_ / 32) > owners_.size();
    if (displaced_ <= end_ / (nearly_full ? 32 : 4)) return;
    displaced_ = 0;

    const auto for_each_run = [&](const auto& function) {
        tree_.visit([&](NodeId node) {
            if (tree_.is_leaf(node) && tree_.count(node) > 0)
                function(node, blocks_for(tree_.count(node)));
        });
    };
    // For a while, `owners_` says where each block comes from.
    end_ = 0;
    for_each_run([&](NodeId leaf, std::uint32_t length) {
        std::uint32_t* const sources = &owners_[end_];
        std::iota(sources, sources + length, std::exchange(tree_.first(leaf), end_));
        end_ += length;
    });
    gather_blocks(tree_, std::span(owners_).first(end_), spare, executor);
    for_each_run([&](NodeId leaf, std::uint32_t length) {
        std::fill_n(&owners_[tree_.first(leaf)], length, leaf);
    });
}

void LeafStore::clear() {
    end_ = 0;
    displaced_ = 0;
}

void LeafStore::reserve(std::size_t blocks) {
    ensure_size(owners_, blocks);
    ensure_size(tree_.blocks, blocks);
    ensure_size(tree_.ids, blocks * block_size);
    ensure_size(tree_.slot_at, blocks * block_size);
    if (!tree_.layers.empty()) ensure_size(tree_.layers, blocks);
}

std::size_t LeafStore::bytes() const {
    return bytes_held(owners_, tree_.blocks, tree_.ids, tree_.slot_at, tree_.layers);
}

LeafEntry LeafStore::read(std::uint32_t place) const {
    return {{tree_.ids[place], tree_.store().box(place), tree_.layer_view().at(place)},
            tree_.slot_at[place]};
}

void LeafStore::set_layers(std::uint32_t place, Layers layers) {
    if (tree_.layers.empty()) {
        if (layers == Layers{}) return;
        ensure_size(tree_.layers, tree_.blocks.size());
    }
    tree_.layers[place / block_size].set(place % block_size, layers);
}

void LeafStore::write(NodeId leaf, std::uint32_t position, const LeafEntry& entry) {
    Slot& slot = tree_.slots[entry.slot];
    slot.leaf = leaf;
    slot.position = position;
    const std::uint32_t place = tree_.place(slot);
    tree_.set_box(place, entry.item.box);
    tree_.ids[place] = entry.item.id;
    tree_.slot_at[place] = entry.slot;
    set_layers(place, entry.item.layers);
}

void LeafStore::add_block(NodeId leaf) {
    const std::uint32_t length = tree_.count(leaf) / block_size;
    const std::uint32_t next = tree_.first(leaf) + length;
    if (length == 0 || next == owners_.size() || owner(next) != null_index) {
        // The extra blocks let a leaf grow for a while without moving again.
        move_to_end(leaf, length + 1 + (length / 2));
    }
    const std::uint32_t block = tree_.first(leaf) + length;
    end_ = std::max(end_, block + 1);
    owners_[block] = leaf;
    tree_.blocks[block] = empty_boxes<block_size>();
}

void LeafStore::move_to_end(NodeId leaf, std::uint32_t block_count) {
    if (end_ + block_count > owners_.size()) {
        compact();
        // With less free space, compaction would run too often.
        const std::size_t needed = end_ + block_count;
        if (needed + (needed / 16) > owners_.size()) reserve(needed + (needed / 4));
    }
    std::fill_n(&owners_[end_], block_count, null_index);
    move_run(leaf, end_);
    displaced_ += block_count;
    end_ += block_count;
}

void LeafStore::move_run(NodeId leaf, std::uint32_t to) {
    const std::size_t from = std::exchange(tree_.first(leaf), to);
    const std::size_t length = blocks_for(tree_.count(leaf));
    if (length == 0 || from == to) return;
    move_elements(tree_.blocks, from, to, length);
    move_elements(tree_.ids, from * block_size, std::size_t{to} * block_size, length * block_size);
    move_elements(tree_.slot_at, from * block_size, std::size_t{to} * block_size,
                  length * block_size);
    if (!tree_.layers.empty()) move_elements(tree_.layers, from, to, length);
    std::fill_n(&owners_[from], length, null_index);
    std::fill_n(&owners_[to], length, leaf);
}

void LeafStore::compact() {
    std::uint32_t kept = 0;
    for (std::uint32_t block = 0; block < end_;) {
        const NodeId leaf = owners_[block];
        if (leaf == null_index) {
            ++block;
            continue;
        }
        const std::uint32_t length = blocks_for(tree_.count(leaf));
        move_run(leaf, kept);
        kept += length;
        block += length;
    }
    end_ = kept;
}

}  // namespace inlay::detail::spatial
