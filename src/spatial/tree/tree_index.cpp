#include "spatial/tree/tree_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/parallel.hpp"
#include "spatial/buffers.hpp"
#include "spatial/tree/tree_check.hpp"

namespace inlay::detail::spatial {

namespace {

/// A node with fewer items is one task, whatever its depth.
constexpr std::size_t fewest_items_to_fork = 2048;

QuadtreeOptions within_range(QuadtreeOptions options) {
    if (!is_valid(options.bounds)) options.bounds = {};
    options.capacity = std::max(options.capacity, 1);
    options.max_depth = std::clamp(options.max_depth, 0, deepest_possible);
    options.post_capacity = std::clamp(options.post_capacity, 0, int{max_index_size});
    return options;
}

}  // namespace

TreeIndex::TreeIndex(QuadtreeOptions options)
    : tree_{.options = within_range(options)},
      editor_(tree_),
      posts_(tree_.options.post_capacity),
      parallel_depth_(std::max(options.parallel_depth, -1)) {
    posted_.reserve(tree_.options.post_capacity);
}

UpdateReport TreeIndex::update(Stepper stepper, Executor* executor) {
    if (!gate.begin_change()) return {.refused = size()};
    size_next_frame();
    editor_.leaves().tidy(next_.blocks);
    const std::size_t refused = step_all(stepper, if_threads_pay(executor, size()));
    if (!gate.begin_change()) return {.refused = size()};

    tree_.blocks.swap(next_.blocks);
    tree_.extents.swap(next_.extents);
    const std::size_t reinserted = rehome_strays();

    posted_.clear();
    for (const Item& item : posts_.take_all()) {
        posted_.push_back({item.id, editor_.insert(item).value_or(Handle{})});
    }
    return {.posted = posted_, .reinserted = reinserted, .refused = refused};
}

void TreeIndex::reserve(std::size_t items) {
    editor_.reserve(items);
    size_next_frame();
    stray_slots_.reserve(items);
}

void TreeIndex::size_next_frame() {
    make_room(next_.blocks, tree_.blocks.size());
    make_room(next_.strays, tree_.blocks.size());
    make_room(next_.extents, tree_.extents.size());
    stray_slots_.reserve(tree_.slots.capacity() / 4);
    tasks_.reserve((tree_.slots.capacity() / 256) + 64);
    forks_.reserve(tasks_.capacity() / 2);
}

std::size_t TreeIndex::step_all(Stepper stepper, Executor* executor) {
    const auto reading = read(executor);
    std::fill_n(next_.strays.begin(), editor_.leaves().end(), 0);
    next_.extents[0] = no_boxes<4>();
    plan_tasks(executor != nullptr ? parallel_depth_.load() : -1);

    std::atomic<std::size_t> refused = 0;
    parallel_for(executor, tasks_.size(),
                 [&](std::size_t task) { refused += step(tree_, next_, tasks_[task], stepper); });
    for (const NodeId node : forks_) {
        next_.extents[node / 4].set(node % 4, united(next_.extents[tree_.first(node)]));
    }
    return refused;
}

void TreeIndex::plan_tasks(int last_depth) {
    tasks_.clear();
    forks_.clear();
    fork(root, last_depth);
}

void TreeIndex::fork(NodeId node, int last_depth) {
    if (tree_.is_leaf(node) || tree_.depth(node) > last_depth ||
        tree_.count(node) < fewest_items_to_fork) {
        return tasks_.push_back(node);
    }
    for (const NodeId child : tree_.children(node)) fork(child, last_depth);
    forks_.push_back(node);
}

// Moving an item can move others, so the strays are listed by their slots first.
std::size_t TreeIndex::rehome_strays() {
    stray_slots_.clear();
    for (std::size_t block = 0, end = editor_.leaves().end(); block < end; ++block) {
        for (unsigned lanes = next_.strays[block]; lanes != 0; lanes &= lanes - 1) {
            stray_slots_.push_back(tree_.slot_at[(block * block_size) + std::countr_zero(lanes)]);
        }
    }
    editor_.rehome(stray_slots_);
    return stray_slots_.size();
}

void TreeIndex::settle(Executor* executor) {
    if (!tree_.is_stale(root)) return;
    if (if_threads_pay(executor, size()) != nullptr) {
        plan_tasks(parallel_depth_);
        std::erase_if(tasks_,
                      [&](NodeId node) { return tree_.is_leaf(node) || !tree_.is_stale(node); });
        parallel_for(executor, tasks_.size(),
                     [&](std::size_t task) { refit(tree_, tree_.first(tasks_[task])); });
    }
    refit(tree_, 0);
}

IndexStatistics TreeIndex::statistics() const {
    IndexStatistics statistics{.entries = size()};
    tree_.visit([&](NodeId node) {
        ++statistics.cells;
        statistics.depth = std::max(statistics.depth, tree_.depth(node));
    });
    statistics.bytes = sizeof(*this) + editor_.bytes() + posts_.bytes() +
                       bytes_held(next_.blocks, next_.extents, next_.strays, tasks_, forks_,
                                  stray_slots_, posted_);
    return statistics;
}

const char* TreeIndex::find_fault() const {
    return find_tree_fault(tree_, editor_.leaves());
}

}  // namespace inlay::detail::spatial
