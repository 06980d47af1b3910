#pragma once

// Both indexes on one SIMD path. Each path's source file includes this once.

#include <memory>

#include "spatial/hash/grid_pairs.hpp"
#include "spatial/hash/grid_walks.hpp"
#include "spatial/hash/layer_builder.hpp"
#include "spatial/paths.hpp"
#include "spatial/tree/tree_pairs.hpp"
#include "spatial/tree/tree_sweeps.hpp"
#include "spatial/tree/tree_walks.hpp"
#include "spatial/tuned/searchable.hpp"

INLAY_SIMD_BEGIN
namespace inlay::detail::spatial::INLAY_SIMD_PATH {

class TunedHash final : public Searchable<HashIndex, GridWalks, GridPairs> {
public:
    using Searchable::Searchable;

private:
    [[nodiscard]] bool are_valid(std::span<const Box> boxes) const override {
        unsigned good = 0xFF;
        for (; boxes.size() >= block_size; boxes = boxes.subspan(block_size))
            good &= bits(valid(gather(boxes.data())));
        return good == 0xFF && std::ranges::all_of(boxes, is_valid);
    }
    std::size_t fill_layer(const LayerJob& job) override { return LayerBuilder(job).build(); }
};

class TunedTree final : public Searchable<TreeIndex, TreeWalks, TreePairs> {
public:
    using Searchable::Searchable;

private:
    void refit(Tree& tree, std::uint32_t branch) override { refit_stale(tree, branch); }
    std::size_t step(const Tree& tree, NextFrame& next, NodeId node, Stepper stepper) override {
        return FrameStepper(tree, next, stepper).step(node);
    }
};

template <class Tuned, class Base, class Options>
std::unique_ptr<Base> make_tuned(Options options) {
    return std::make_unique<Tuned>(options);
}

inline constexpr Path this_path{make_tuned<TunedHash, HashIndex>, make_tuned<TunedTree, TreeIndex>};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
