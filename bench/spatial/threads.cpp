#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "boxes/players.hpp"
#include "harness.hpp"
#include "spatial/tables.hpp"

namespace inlay::bench {

namespace {

/// What a game does that has no job system.
class FreshThreads final : public Executor {
public:
    [[nodiscard]] int thread_count() const override { return count_; }

    void run(std::size_t count, Task task) override {
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t index = next++; index < count; index = next++) task(index);
        };
        std::vector<std::jthread> helpers;
        for (int i = 1; i < count_; ++i) helpers.emplace_back(work);
        work();
    }

private:
    int count_ = Workers().thread_count();
};

constexpr int frames_timed = 16;

/// The mean frame of each player's best run. They take turns, so that noise falls on all alike.
std::vector<double> race(const std::vector<std::function<void(int)>>& players, int count) {
    std::vector<double> best(players.size(), 1e9);
    const int runs = std::clamp(3'000'000 / count, 8, 200);
    int frame = 0;
    for (int run = 0; run < runs; ++run) {
        for (std::size_t i = 0; i < players.size(); ++i) {
            const double seconds = best_seconds(1, [&] {
                for (int played = 0; played < frames_timed; ++played) players[i](++frame);
            });
            best[i] = std::min(best[i], 1e3 * seconds / frames_timed);
        }
    }
    return best;
}

template <class Index, class Options>
void print_scaling(const char* label, const scenes::BoxScene& scene, Options options,
                   Workers& workers) {
    Workers alone(1);
    scenes::Player<Index> player(scene, options);
    std::vector<Pair> pairs;
    const auto times = race({[&](int frame) { player.play(frame, pairs, &alone); },
                             [&](int frame) { player.play(frame, pairs, &workers); }},
                            static_cast<int>(scene.size()));
    player.play(10, pairs, &workers);
    std::vector<Pair> expected;
    scenes::Player<Index>(scene, options).play(10, expected);
    require(scenes::checksum(pairs) == scenes::checksum(expected), "threads change the pairs");
    fmt::print("  {} {:8.4f} {:8.4f} {:4.2f}x", label, times[0], times[1], times[0] / times[1]);
}

}  // namespace

void print_threads(const Selection& selection) {
    Workers workers;
    fmt::print("\nA frame, in ms, on 1 thread and on {}\n", workers.thread_count());
    for (const scenes::Kind kind : selection.kinds) {
        for (const int count : selection.counts) {
            const scenes::BoxScene scene = scenes::make_scene(kind, count);
            fmt::print("{:9} {:7}", name(kind), count);
            print_scaling<SpatialHash>("hash", scene, SpatialHashOptions{}, workers);
            print_scaling<Quadtree>("tree", scene, QuadtreeOptions{.bounds = scene.bounds},
                                    workers);
            fmt::print("\n");
        }
    }
}

}  // namespace inlay::bench
