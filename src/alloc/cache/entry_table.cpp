#include "alloc/cache/entry_table.hpp"

#include <utility>

namespace inlay::detail::alloc {

EntryTable::EntryTable() : nodes_(1), buckets_(64) {}

EntryTable::Number EntryTable::add(const Entry& entry) {
    if (2 * (size_ + 1) > buckets_.size()) {
        for (const Bucket bucket :
             std::exchange(buckets_, std::vector<Bucket>(2 * buckets_.size()))) {
            if (bucket.number != none) buckets_[bucket_of(bucket.key)] = bucket;
        }
    }
    if (first_spare_ == none) {
        nodes_.emplace_back();
        first_spare_ = static_cast<Number>(nodes_.size() - 1);
    }
    const Number number = std::exchange(first_spare_, nodes_[first_spare_].newer);
    nodes_[number].entry = entry;
    link_after(nodes_[none].older, number);
    buckets_[bucket_of(entry.key)] = {entry.key, number};
    ++size_;
    return number;
}

void EntryTable::remove(Number number) {
    empty_bucket(bucket_of(nodes_[number].entry.key));
    unlink(number);
    nodes_[number] = {.entry = {}, .newer = std::exchange(first_spare_, number)};
    --size_;
}

// Later keys move back into the hole, unless that would put them before their home.
void EntryTable::empty_bucket(std::size_t bucket) {
    for (std::size_t later = wrapped(bucket + 1); buckets_[later].number != none;
         later = wrapped(later + 1)) {
        if (wrapped(later - home_of(buckets_[later].key)) < wrapped(later - bucket)) continue;
        buckets_[std::exchange(bucket, later)] = buckets_[later];
    }
    buckets_[bucket] = {};
}

// A pinned entry leaves the order when it reaches the end, so that it is passed over only once.
EntryTable::Number EntryTable::oldest_unpinned() {
    while (nodes_[nodes_[none].newer].entry.pins > 0) unlink(nodes_[none].newer);
    return nodes_[none].newer;
}

void EntryTable::unpinned(Number number) {
    if (nodes_[number].newer != number) return;
    Number older = none;
    const auto is_older = [&](Number other) {
        return other != none && (*this)[other].last_used < (*this)[number].last_used;
    };
    while (is_older(nodes_[older].newer)) older = nodes_[older].newer;
    link_after(older, number);
}

bool EntryTable::is_sound() const {
    std::size_t in_order = 0;
    for (Number number = nodes_[none].newer; number != none; number = nodes_[number].newer) {
        const Node& older = nodes_[nodes_[number].older];
        if (older.newer != number || older.entry.last_used > (*this)[number].last_used ||
            ++in_order > size_)
            return false;
    }
    std::size_t found = 0;
    std::size_t set_aside = 0;
    for_each([&](Number number) {
        found += find((*this)[number].key) == number ? 1 : 0;
        set_aside += nodes_[number].newer == number && (*this)[number].pins > 0 ? 1 : 0;
    });
    return found == size_ && in_order + set_aside == size_;
}

}  // namespace inlay::detail::alloc
