#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <inlay/atlas_cache.hpp>

namespace inlay::detail::alloc {

/// Room on a page.
struct Spot {
    CacheEntry place;
    AllocationId id;
};

struct Entry {
    std::uint64_t key = 0;
    /// Its id is null while the entry is spare.
    Spot spot;
    std::int64_t last_used = 0;
    /// The number of the event that asked for its upload.
    std::uint64_t upload = 0;
    std::uint32_t pins = 0;
};

/// Entries by key, and in order of use. Unlike the standard containers, it takes nothing from the
/// heap once it has been as large.
class EntryTable {
public:
    using Number = std::uint32_t;
    static constexpr Number none = 0;

    EntryTable();

    [[nodiscard]] Number find(std::uint64_t key) const { return buckets_[bucket_of(key)].number; }
    /// The key must be new. It becomes the last used.
    Number add(const Entry& entry);
    void remove(Number number);

    [[nodiscard]] Entry& operator[](Number number) { return nodes_[number].entry; }
    [[nodiscard]] const Entry& operator[](Number number) const { return nodes_[number].entry; }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Calls `function(number)` for each entry.
    template <class Function>
    void for_each(const Function& function) const {
        for (Number number = 1; number < nodes_.size(); ++number) {
            if (nodes_[number].entry.spot.id) function(number);
        }
    }

    void make_newest(Number number) {
        unlink(number);
        link_after(nodes_[none].older, number);
    }

    /// The least recently used entry that is not pinned, or none.
    Number oldest_unpinned();
    /// Call when an entry's last pin has gone.
    void unpinned(Number number);

    /// Whether the order and the buckets hold the entries that they should.
    [[nodiscard]] bool is_sound() const;

private:
    /// The order is a ring through node 0. A node that is not in it links to itself.
    struct Node {
        Entry entry;
        Number older = none;
        Number newer = none;
    };

    struct Bucket {
        std::uint64_t key = 0;
        Number number = none;
    };

    /// Mixes well, as keys are often small fields packed together.
    [[nodiscard]] std::size_t home_of(std::uint64_t key) const {
        key = (key ^ (key >> 32U)) * 0x9E3779B97F4A7C15U;
        key = (key ^ (key >> 29U)) * 0xBF58476D1CE4E5B9U;
        return wrapped(static_cast<std::size_t>(key >> 32U));
    }
    [[nodiscard]] std::size_t wrapped(std::size_t bucket) const {
        return bucket & (buckets_.size() - 1);
    }

    /// The key's own, or the empty one where it would go.
    [[nodiscard]] std::size_t bucket_of(std::uint64_t key) const {
        std::size_t bucket = home_of(key);
        while (buckets_[bucket].number != none && buckets_[bucket].key != key)
            bucket = wrapped(bucket + 1);
        return bucket;
    }

    void unlink(Number number) {
        Node& node = nodes_[number];
        nodes_[node.older].newer = node.newer;
        nodes_[node.newer].older = node.older;
        node.older = number;
        node.newer = number;
    }

    void link_after(Number older, Number number) {
        const Number newer = nodes_[older].newer;
        nodes_[number].older = older;
        nodes_[number].newer = newer;
        nodes_[older].newer = number;
        nodes_[newer].older = number;
    }

    void empty_bucket(std::size_t bucket);

    std::vector<Node> nodes_;
    std::vector<Bucket> buckets_;
    /// A spare node's `newer` is the next.
    Number first_spare_ = none;
    std::size_t size_ = 0;
};

}  // namespace inlay::detail::alloc
