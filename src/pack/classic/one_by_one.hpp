#pragma once

// The classic strategies place each cell once and for all. They differ only in where on a page it
// goes; rotation, further pages and the observer are handled here.

#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "pack/strategy.hpp"

namespace inlay::detail {

/// Where a cell could go.
struct Spot {
    /// The free space whose top-left corner it would take.
    Rect zone;
    /// Of two spots, the strategy prefers the lower rank.
    std::tuple<std::int64_t, int, int> rank;
};

/// One page, as a strategy sees it.
class OpenRoom {
public:
    OpenRoom() = default;
    OpenRoom(const OpenRoom&) = delete;
    OpenRoom& operator=(const OpenRoom&) = delete;
    virtual ~OpenRoom() = default;

    [[nodiscard]] virtual std::optional<Spot> find(Size cell) const = 0;
    /// `spot` is what `find` gave for this cell.
    virtual void take(const Spot& spot, Size cell) = 0;
    /// Called when a cell finds no spot. Returns false if no more space is to be had.
    virtual bool grow() { return false; }
    virtual void sketch(Sketch& sketch) const = 0;
};

struct Method {
    /// A room of at most `limit` in which `first`, which fits that, finds a spot.
    std::unique_ptr<OpenRoom> (*open)(Size limit, Size first, const PageRules& rules);
    /// Whether a cell may go to an earlier page than the last.
    bool goes_back;
    /// Whether it makes a sensible page by itself when there is no limit.
    bool chooses_its_size;
};

std::vector<Placement> pack_one_by_one(const PackJob& job, const Method& method);

}  // namespace inlay::detail
