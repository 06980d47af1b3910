#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "boxes/players.hpp"
#include "harness.hpp"
#include "spatial/contenders.hpp"
#include "spatial/tables.hpp"

namespace inlay::bench {

namespace {

/// Times contenders on one scene, and requires the same pairs of them all at every frame.
class FrameTimer {
public:
    explicit FrameTimer(const BoxScene& scene) : scene_(&scene) {}

    /// The mean frame of the best run. A run is 32 frames, which is all the ways that things move.
    /// A contender is let off the rest once it is clear that it will take over twice `to_beat`.
    double seconds(const Contender<FrameRun>& contender,
                   double to_beat = std::numeric_limits<double>::max()) {
        const FrameRun run = contender.set_up(*scene_);
        const int runs = std::clamp(1'000'000 / static_cast<int>(scene_->size()), 3, 40);
        double best = std::numeric_limits<double>::max();
        int frame = 0;
        for (int number = 0; number < runs && (number < 2 || best < 1.3 * to_beat); ++number) {
            double total = 0;
            for (int played = 1; played <= frames_in_a_run; ++played) {
                total += play(run, ++frame, contender.name);
                if (played >= 4 && total / played > 2 * to_beat)
                    return std::min(best, total / played);
            }
            // The first run fills buffers, and wears in the trees that are kept.
            if (number > 0) best = std::min(best, total / frames_in_a_run);
        }
        return best;
    }

private:
    static constexpr int frames_in_a_run = 32;

    double play(const FrameRun& run, int frame, const std::string& name) {
        const double time = best_seconds(1, [&] { run(frame, pairs_); });
        const std::uint64_t sum = scenes::checksum(pairs_);
        require(checksums_.try_emplace(frame % 64, sum).first->second == sum,
                name + " finds other pairs");
        return time;
    }

    const BoxScene* scene_;
    std::vector<Pair> pairs_;
    std::map<int, std::uint64_t> checksums_;
};

struct Fastest {
    std::string name = "-";
    double seconds = std::numeric_limits<double>::max();
};

/// Drops the settings that took four times as long as the best. They only fall further behind in
/// larger scenes, where some take minutes to build.
Fastest fastest(FrameTimer& timer, FrameContenders& peers) {
    Fastest best;
    std::map<std::string, double> times;
    for (const auto& peer : peers) {
        times[peer.name] = timer.seconds(peer, best.seconds);
        if (times[peer.name] < best.seconds) best = {peer.name, times[peer.name]};
    }
    std::erase_if(peers, [&](const auto& peer) { return times[peer.name] > 4 * best.seconds; });
    return best;
}

FrameContenders all_peers() {
    FrameContenders peers;
    for (const auto& settings : {cgal_frames(), boost_frames(), box2d_frames()}) {
        peers.insert(peers.end(), settings.begin(), settings.end());
    }
    return peers;
}

template <class Index, class Options>
double bytes_for_each_item(const BoxScene& scene, Options options) {
    scenes::Player<Index> player(scene, options);
    std::vector<Pair> pairs;
    for (int frame = 1; frame <= 128; ++frame) player.play(frame, pairs);
    return static_cast<double>(player.movers().statistics().bytes) / scene.movers;
}

}  // namespace

void print_frames(const Selection& selection) {
    fmt::print("\nA frame, in ms, and the speed over the fastest peer\n");
    for (const scenes::Kind kind : selection.kinds) {
        FrameContenders peers = all_peers();
        for (const int count : selection.counts) {
            const BoxScene scene = scenes::make_scene(kind, count);
            FrameTimer timer(scene);
            std::vector<double> ours;
            for (const auto& index : inlay_frames(selection.simd))
                ours.push_back(timer.seconds(index));
            fmt::print("{:9} {:7}  hash {:8.4f}  tree {:8.4f}", name(kind), count, 1e3 * ours[0],
                       1e3 * ours[1]);

            if (selection.peers) {
                const auto [peer, best] = fastest(timer, peers);
                fmt::print("  {:4.1f}x {:4.1f}x  | {}: {:.3f}", best / ours[0], best / ours[1],
                           peer, 1e3 * best);
            }
            fmt::print("\n");
            std::fflush(stdout);
        }
    }
}

void print_memory(const Selection& selection) {
    fmt::print("\nBytes kept for each moving item, after 128 frames\n");
    for (const scenes::Kind kind : selection.kinds) {
        const BoxScene scene = scenes::make_scene(kind, 100'000);
        fmt::print("{:9}  hash {:5.1f}  tree {:5.1f}\n", name(kind),
                   bytes_for_each_item<SpatialHash>(scene, SpatialHashOptions{}),
                   bytes_for_each_item<Quadtree>(scene, QuadtreeOptions{.bounds = scene.bounds}));
    }
}

}  // namespace inlay::bench
