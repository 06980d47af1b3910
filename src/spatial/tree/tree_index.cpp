#include "spatial/tree/tree_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/parallel.hpp"
#include "spatial/buffers.hpp"
#include "spatial/tree/leaf_store.hpp"
#include "spatial/tree/tree_tuner.hpp"

namespace inlay::detail::spatial {

namespace {

/// A node with fewer items is one task, whatever its depth.
constexpr std::size_t min_items_to_fork = 2048;

QuadtreeOptions clamp_options(QuadtreeOptions options) {
    if (!is_valid(options.bounds)) options.bounds = {};
    options.capacity = std::max(options.capacity, 1);
    options.max_depth = std::clamp(options.max_depth, 0, max_tree_depth);
    options.post_capacity = std::clamp(options.post_capacity, 0, int{max_index_size});
    return options;
}

}  // namespace

TreeIndex::TreeIndex(QuadtreeOptions options)
    : Index(options.touching),
      tree_{.options = clamp_options(options)},
      editor_(tree_),
      posts_(tree_.options.post_capacity),
      parallel_depth_(std::max(options.parallel_depth, -1)) {
    posted_.reserve(tree_.options.post_capacity);
}

UpdateReport TreeIndex::update(Stepper stepper, Executor* executor) {
    if (!guard.begin_change()) return {.refused = size()};
    if (editor_.review_is_due()) apply_pending(executor);
    size_next_frame();
    Executor* const workers = executor_for(executor, size());
    editor_.leaves().defragment(next_.blocks, parallel_depth_ >= 0 ? workers : nullptr);
    const std::size_t refused = step_all(stepper, workers);
    if (!guard.begin_change()) return {.refused = size()};

    tree_.blocks.swap(next_.blocks);
    tree_.aabbs.swap(next_.aabbs);
    const std::size_t reinserted = reinsert_escaped();
    // Items may also have grown, or drifted off, without leaving their leaves.
    editor_.count_changes(reinserted + 1 + (size() / 256));

    posted_.clear();
    posts_.take_all([&](const LayeredItem& item) {
        posted_.push_back({item.id, editor_.insert(item).value_or(Handle{})});
    });
    return {.posted = posted_, .reinserted = reinserted, .refused = refused};
}

void TreeIndex::clear() {
    editor_.clear();
    settled_cost_ = 0;
}

void TreeIndex::reserve(std::size_t items) {
    editor_.reserve(items);
    size_next_frame();
    escaped_slots_.reserve(items);
}

void TreeIndex::size_next_frame() {
    ensure_size(next_.blocks, tree_.blocks.size());
    ensure_size(next_.escaped, tree_.blocks.size());
    ensure_size(next_.aabbs, tree_.aabbs.size());
    escaped_slots_.reserve(tree_.slots.capacity() / 4);
    tasks_.reserve((tree_.slots.capacity() / 256) + 64);
    forks_.reserve(tasks_.capacity() / 2);
}

std::size_t TreeIndex::step_all(Stepper stepper, Executor* executor) {
    const auto read_scope = read(executor);
    std::fill_n(next_.escaped.begin(), editor_.leaves().end(), 0);
    next_.aabbs[0] = empty_boxes<4>();
    plan_tasks(executor != nullptr ? parallel_depth_.load() : -1);

    std::atomic<std::size_t> refused = 0;
    parallel_for(executor, tasks_.size(),
                 [&](std::size_t task) { refused += step(tree_, next_, tasks_[task], stepper); });
    for (const NodeId node : forks_) {
        next_.aabbs[node / 4].set(node % 4, union_of(next_.aabbs[tree_.first(node)]));
    }
    return refused;
}

void TreeIndex::plan_tasks(int last_depth) {
    tasks_.clear();
    forks_.clear();
    for (NodeId node = root; node < tree_.layout.root_count(); ++node) fork(node, last_depth);
}

void TreeIndex::fork(NodeId node, int last_depth) {
    if (tree_.is_leaf(node) || tree_.depth(node) > last_depth ||
        tree_.count(node) < min_items_to_fork) {
        return tasks_.push_back(node);
    }
    for (const NodeId child : tree_.children(node)) fork(child, last_depth);
    forks_.push_back(node);
}

// Moving an item can move others, so the escaped items are listed by their slots first.
std::size_t TreeIndex::reinsert_escaped() {
    escaped_slots_.clear();
    for (std::size_t block = 0, end = editor_.leaves().end(); block < end; ++block) {
        for (unsigned lanes = next_.escaped[block]; lanes != 0; lanes &= lanes - 1) {
            escaped_slots_.push_back(tree_.slot_at[(block * block_size) + std::countr_zero(lanes)]);
        }
    }
    editor_.reinsert(escaped_slots_);
    return escaped_slots_.size();
}

void TreeIndex::apply_pending(Executor* executor) {
    refit_all(executor);
    if (!editor_.review_is_due()) return;
    if (size() >= min_items_to_review) review_layout(executor);
    editor_.set_next_review(
        std::max(size() / 64, std::clamp(size(), min_items_to_review, 4 * min_items_to_review)));
}

void TreeIndex::review_layout(Executor* executor) {
    std::size_t cost = measure_query_cost(tree_);
    settled_cost_ = std::min(settled_cost_, cost);
    if (cost <= ordinary_query_cost(tree_)) return;
    if (cost < 2 * settled_cost_ && size() < 2 * settled_size_) return;

    for (const auto remedy : {layout_with_better_bounds, layout_for_long_items}) {
        const std::optional<TreeLayout> layout = remedy(tree_);
        if (!layout) continue;
        editor_.rebuild(*layout);
        refit_all(executor);
        cost = measure_query_cost(tree_);
        if (cost <= ordinary_query_cost(tree_)) break;
    }
    settled_cost_ = cost;
    settled_size_ = size();
}

void TreeIndex::refit_all(Executor* executor) {
    if (tree_.branches[0].dirty == 0) return;
    if (executor_for(executor, size()) != nullptr) {
        plan_tasks(parallel_depth_);
        std::erase_if(tasks_,
                      [&](NodeId node) { return tree_.is_leaf(node) || !tree_.is_dirty(node); });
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
                       bytes_held(next_.blocks, next_.aabbs, next_.escaped, tasks_, forks_,
                                  escaped_slots_, posted_);
    return statistics;
}

const char* TreeIndex::find_error() const {
    return find_tree_error(tree_, editor_.leaves());
}

}  // namespace inlay::detail::spatial
