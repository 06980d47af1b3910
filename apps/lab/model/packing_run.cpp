#include "model/packing_run.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace inlay::lab {

class PackingRun::Recorder {
public:
    Recorder(PackingRun& run, int width) : run_(&run), width_(width) {}

    void operator()(const PackStep& step) {
        // Only the final layout is reported, so by its first step the packing is done.
        if (run_->moves_.empty()) run_->milliseconds_ = stopwatch_.milliseconds();

        const Rect rect = step.placement.rect;
        area_ += static_cast<double>(rect.size().area());
        height_ = std::max(height_, rect.bottom());
        run_->moves_.push_back({.index = step.index,
                                .placement = step.placement,
                                .height = height_,
                                .occupancy = area_ / width_ / height_,
                                .baselines = step.baselines.size()});
        run_->baselines_.assign(step.baselines.begin(), step.baselines.end());

        // Free space only shrinks, so a zone that has gone never comes back.
        const std::size_t now = run_->moves_.size();
        for (const Rect zone : step.free_zones) {
            const auto [known, is_new] = numbers_.try_emplace(zone, run_->zones_.size());
            if (is_new) run_->zones_.push_back({.rect = zone, .first = now});
            run_->zones_[known->second].last = now;
        }
    }

private:
    struct RectHash {
        std::size_t operator()(Rect rect) const {
            std::size_t hash = 0;
            for (const int part : {rect.x, rect.y, rect.width, rect.height}) {
                hash = (hash * 1'000'003) + part;
            }
            return hash;
        }
    };

    PackingRun* run_;
    int width_;
    Stopwatch stopwatch_;
    int height_ = 0;
    double area_ = 0;
    std::unordered_map<Rect, std::size_t, RectHash> numbers_;
};

PackingRun::PackingRun(std::span<const Size> sizes, int width, PackOptions options) {
    options.max_size = {max_page_side, max_page_side};
    options.strip = width;
    options.observer = Recorder(*this, width);
    std::ignore = pack(sizes, options).value();
}

}  // namespace inlay::lab
