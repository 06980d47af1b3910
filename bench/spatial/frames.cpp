#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "boxes/players.hpp"
#include "harness.hpp"
#include "race.hpp"
#include "spatial/contenders.hpp"
#include "spatial/referee.hpp"
#include "spatial/tables.hpp"

namespace inlay::bench {

namespace {

/// A lap is a frame. The first few are played here, to fill buffers and wear in trees.
Lap enter(const Contender<FrameRun>& contender, const BoxScene& scene, Referee& referee,
          int first_frames) {
    Lap lap = [&referee, run = contender.set_up(scene), name = contender.name,
               frame = 0]() mutable { return referee.seconds_of(name, run, ++frame); };
    for (int frame = 0; frame < first_frames; ++frame) lap();
    return lap;
}

/// Leaves the peers in order of speed, without those that took three times as long as the first.
/// They only fall further behind in larger scenes, where some take minutes to build.
void hold_heats(FrameContenders& peers, const BoxScene& scene, Referee& referee) {
    const auto count = static_cast<int>(scene.size());
    std::vector<Lap> laps;
    for (const auto& peer : peers)
        laps.push_back(enter(peer, scene, referee, std::clamp(1'000'000 / count, 2, 32)));
    const std::vector<double> times = race(laps, 0.15, 3);
    std::map<std::string, double> time_of;
    for (std::size_t i = 0; i < peers.size(); ++i) time_of[peers[i].name] = times[i];
    std::erase_if(
        peers, [&](const auto& peer) { return time_of[peer.name] > 3 * std::ranges::min(times); });
    std::ranges::sort(peers, {}, [&](const auto& peer) { return time_of[peer.name]; });
}

/// The winner of the heats. If that is Box2D, the best of the others joins it, as a heat in a large
/// scene is over before any box leaves its margin.
FrameContenders finalists_among(const FrameContenders& peers) {
    const auto rival = std::ranges::find_if(
        peers, [](const auto& peer) { return !peer.name.starts_with("Box2D"); });
    if (rival == peers.begin() || rival == peers.end()) return {peers.front()};
    return {peers.front(), *rival};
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
            Referee referee;
            std::vector<Lap> laps;
            for (const auto& index : inlay_frames(selection.simd))
                laps.push_back(enter(index, scene, referee, 32));
            FrameContenders finalists;
            if (selection.peers) {
                hold_heats(peers, scene, referee);
                finalists = finalists_among(peers);
            }
            for (const auto& peer : finalists)
                laps.push_back(enter(peer, scene, referee, std::clamp(4'000'000 / count, 2, 32)));
            const std::vector<double> times = race(laps, std::max(0.15, 5e-7 * count));
            fmt::print("{:9} {:7}  hash {:8.4f}  tree {:8.4f}", name(kind), count, 1e3 * times[0],
                       1e3 * times[1]);
            if (selection.peers) {
                const auto best = std::min_element(times.begin() + 2, times.end());
                fmt::print("  {:4.1f}x {:4.1f}x  {}: {:.4f}", *best / times[0], *best / times[1],
                           finalists[best - times.begin() - 2].name, 1e3 * *best);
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
