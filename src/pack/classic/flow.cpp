// `flow` sets cells in rows like text. `flow-up` gives them the same x, and lets each rise.

#include <algorithm>
#include <iterator>
#include <map>

#include "pack/classic/one_by_one.hpp"

namespace inlay::detail {
namespace {

class FlowRoom : public OpenRoom {
public:
    explicit FlowRoom(Size limit) : limit_(limit) {}

    [[nodiscard]] std::optional<Spot> find(Size cell) const override {
        if (cell.width > limit_.width) return std::nullopt;
        const bool wraps = cell.width > limit_.width - row_end_;
        const int x = wraps ? 0 : row_end_;
        const int y = top_for(x, cell.width, wraps ? next_baseline_ : baselines_.back());
        if (cell.height > limit_.height - y) return std::nullopt;
        // A cell turns to stay in its row, or else to lie flat.
        return Spot{{x, y, cell.width, cell.height}, {wraps ? 1 : 0, cell.height, 0}};
    }

    void take(const Spot& spot, Size cell) override {
        if (spot.zone.x != row_end_) baselines_.push_back(next_baseline_);
        row_end_ = spot.zone.right();
        next_baseline_ =
            std::max(next_baseline_, std::min(baselines_.back() + cell.height, limit_.height));
    }

    void sketch(Sketch& sketch) const override { sketch.baselines = baselines_; }

private:
    [[nodiscard]] virtual int top_for(int /*x*/, int /*width*/, int baseline) const {
        return baseline;
    }

    Size limit_;
    int row_end_ = 0;
    int next_baseline_ = 0;
    std::vector<int> baselines_ = {0};
};

class FlowUpRoom final : public FlowRoom {
public:
    using FlowRoom::FlowRoom;

    void take(const Spot& spot, Size cell) override {
        FlowRoom::take(spot, cell);
        const Rect rect = spot.zone;
        const auto after = outline_.upper_bound(rect.right());
        const int depth_after = std::prev(after)->second;
        outline_.erase(outline_.lower_bound(rect.x), after);
        outline_.emplace_hint(after, rect.x, rect.bottom());
        outline_.emplace_hint(after, rect.right(), depth_after);
    }

private:
    [[nodiscard]] int top_for(int x, int width, int /*baseline*/) const override {
        int top = 0;
        for (auto step = std::prev(outline_.upper_bound(x));
             step != outline_.end() && step->first < x + width; ++step) {
            top = std::max(top, step->second);
        }
        return top;
    }

    /// From each x to the next, how far down the page is taken.
    std::map<int, int> outline_ = {{0, 0}};
};

template <class Room>
std::vector<Placement> pack_in_rows(const PackJob& job) {
    const auto open = [](Size limit, Size, const PageRules&) -> std::unique_ptr<OpenRoom> {
        return std::make_unique<Room>(limit);
    };
    return pack_one_by_one(job, {.open = open, .goes_back = false, .chooses_its_size = false});
}

}  // namespace

std::vector<Placement> pack_by_flow(const PackJob& job) {
    return pack_in_rows<FlowRoom>(job);
}

std::vector<Placement> pack_by_flow_up(const PackJob& job) {
    return pack_in_rows<FlowUpRoom>(job);
}

}  // namespace inlay::detail
