#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <inlay/geometry.hpp>

#include "core/random.hpp"

namespace inlay::detail {

/// Distinct rectangles in the order of `Less`, in a treap. Each node holds a `Summary` of its
/// subtree, made from a `Rect` and joined by `add`, so that a search can skip most of them.
template <class Less, class Summary>
class ZoneTree {
public:
    void insert(Rect zone) {
        const Node node = {zone, Summary(zone), none, none,
                           static_cast<std::uint32_t>(random_.next())};
        Link added = spare_;
        if (added == none) {
            added = static_cast<Link>(nodes_.size());
            nodes_.push_back(node);
        } else {
            spare_ = nodes_[added].left;
            nodes_[added] = node;
        }
        root_ = insert_under(root_, added);
    }

    /// The zone must be there.
    void erase(Rect zone) { root_ = erase_under(root_, zone); }

    /// Calls `visit(zone)` in order on each zone whose summary is `wanted`, until one returns
    /// false. `wanted` must hold for a joined summary if it does for any part.
    template <class Wanted, class Visit>
    void search(const Wanted& wanted, const Visit& visit) const {
        static_cast<void>(search_under(root_, wanted, visit));
    }

    [[nodiscard]] std::vector<Rect> all() const {
        std::vector<Rect> zones;
        search([](const Summary&) { return true; },
               [&](Rect zone) {
                   zones.push_back(zone);
                   return true;
               });
        return zones;
    }

private:
    using Link = int;
    static constexpr Link none = -1;

    struct Node {
        Rect zone;
        Summary summary;
        Link left;
        Link right;
        std::uint32_t priority;
    };

    Link refreshed(Link link) {
        Node& node = nodes_[link];
        node.summary = Summary(node.zone);
        if (node.left != none) node.summary.add(nodes_[node.left].summary);
        if (node.right != none) node.summary.add(nodes_[node.right].summary);
        return link;
    }

    Link insert_under(Link link, Link added) {
        if (link == none) return added;
        Node& node = nodes_[link];
        const bool goes_left = Less{}(nodes_[added].zone, node.zone);
        Link& child = goes_left ? node.left : node.right;
        node.summary.add(Summary(nodes_[added].zone));
        child = insert_under(child, added);
        if (nodes_[child].priority <= node.priority) return link;

        const Link risen = child;
        Link& inner = goes_left ? nodes_[risen].right : nodes_[risen].left;
        child = inner;
        inner = refreshed(link);
        return refreshed(risen);
    }

    Link erase_under(Link link, Rect zone) {
        Node& node = nodes_[link];
        if (node.zone == zone) {
            const Link rest = joined(node.left, node.right);
            node.left = spare_;
            spare_ = link;
            return rest;
        }
        Link& child = Less{}(zone, node.zone) ? node.left : node.right;
        child = erase_under(child, zone);
        return refreshed(link);
    }

    Link joined(Link left, Link right) {
        if (left == none || right == none) return std::max(left, right);
        if (nodes_[left].priority > nodes_[right].priority) {
            nodes_[left].right = joined(nodes_[left].right, right);
            return refreshed(left);
        }
        nodes_[right].left = joined(left, nodes_[right].left);
        return refreshed(right);
    }

    template <class Wanted, class Visit>
    [[nodiscard]] bool search_under(Link link, const Wanted& wanted, const Visit& visit) const {
        for (; link != none && wanted(nodes_[link].summary); link = nodes_[link].right) {
            const Node& node = nodes_[link];
            if (!search_under(node.left, wanted, visit)) return false;
            if (wanted(Summary(node.zone)) && !visit(node.zone)) return false;
        }
        return true;
    }

    std::vector<Node> nodes_;
    Link root_ = none;
    Link spare_ = none;
    Random random_{0};
};

/// Morton order: it interleaves the numbers' bits, so that neighbours in it are alike in them all.
template <std::size_t Count>
bool morton_less(const std::array<int, Count>& a, const std::array<int, Count>& b) {
    std::size_t deciding = 0;
    unsigned highest = 0;
    for (std::size_t index = 0; index < Count; ++index) {
        const auto differing = static_cast<unsigned>(a[index] ^ b[index]);
        if (highest < differing && highest < (highest ^ differing)) {
            deciding = index;
            highest = differing;
        }
    }
    return a[deciding] < b[deciding];
}

}  // namespace inlay::detail
