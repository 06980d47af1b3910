#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "boxes/players.hpp"
#include "harness.hpp"
#include "race.hpp"
#include "spatial/contenders.hpp"
#include "spatial/referee.hpp"
#include "spatial/tables.hpp"

namespace inlay::bench {

namespace {

/// Box2D's frames cost next to nothing until boxes leave their margins. So a few of them say
/// little, and in a final its lap is a whole swing of the scene. The others' frames are all alike.
int frames_in_final_lap(const Contender<FrameRun>& contender) {
    return contender.name.starts_with("Box2D") ? 32 : 1;
}

/// The first few frames are played here, to fill buffers and wear in trees.
Lap enter(const Contender<FrameRun>& contender, const BoxScene& scene, Referee& referee,
          int first_frames, int frames_in_lap = 1) {
    auto play = [&referee, run = contender.set_up(scene), name = contender.name,
                 frame = 0](int frames) mutable {
        double seconds = 0;
        while (frames-- > 0) seconds += referee.seconds_of(name, run, ++frame);
        return seconds;
    };
    play(first_frames);
    return [play = std::move(play), frames_in_lap]() mutable { return play(frames_in_lap); };
}

FrameContenders::const_iterator first_steady(const FrameContenders& peers) {
    return std::ranges::find(peers, 1, frames_in_final_lap);
}

/// Leaves the peers in order of speed, without those that took three times as long as the first.
/// They only fall further behind in larger scenes, where some take minutes to build. Short laps may
/// have flattered the first, so the best of those whose frames are alike always stays.
void hold_heats(FrameContenders& peers, const BoxScene& scene, Referee& referee) {
    const auto count = static_cast<int>(scene.size());
    std::vector<Lap> laps;
    for (const auto& peer : peers)
        laps.push_back(enter(peer, scene, referee, std::clamp(1'000'000 / count, 2, 32)));
    const std::vector<double> times = race(laps, 0.15, 3);
    std::map<std::string, double> time_of;
    for (std::size_t i = 0; i < peers.size(); ++i) time_of[peers[i].name] = times[i];
    std::ranges::sort(peers, {}, [&](const auto& peer) { return time_of[peer.name]; });
    const std::string steady = first_steady(peers)->name;
    std::erase_if(peers, [&](const auto& peer) {
        return peer.name != steady && time_of[peer.name] > 3 * std::ranges::min(times);
    });
}

FrameContenders finalists_among(const FrameContenders& peers) {
    const auto steady = first_steady(peers);
    if (steady == peers.begin()) return {peers.front()};
    return {peers.front(), *steady};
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
            for (const auto& peer : finalists) {
                laps.push_back(enter(peer, scene, referee, std::clamp(4'000'000 / count, 2, 32),
                                     frames_in_final_lap(peer)));
            }
            std::vector<double> times = race(laps, std::max(0.15, 5e-7 * count));
            for (std::size_t i = 0; i < finalists.size(); ++i)
                times[2 + i] /= frames_in_final_lap(finalists[i]);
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
