#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "harness.hpp"
#include "spatial/contenders.hpp"
#include "spatial/tables.hpp"

namespace inlay::bench {

namespace {

constexpr int query_count = 100'000;

/// Times contenders on one kind of query, and requires the same answers of them all.
class QueryTimer {
public:
    QueryTimer(const BoxScene& scene, QueryKind kind)
        : scene_(&scene),
          queries_(scenes::make_queries(scene, query_count)),
          // The peers measure distances in floats.
          tolerance_(kind == QueryKind::nearest ? 1e-6 : 0) {}

    double nanoseconds(const Contender<QueryRun>& contender) {
        const QueryRun run = contender.set_up(*scene_);
        std::vector<double> answers(queries_.size());
        const double seconds = best_seconds(7, [&] { run(queries_, answers); });
        if (expected_.empty()) expected_ = answers;
        const auto agree = [&](double a, double b) { return std::abs(a - b) <= tolerance_ * a; };
        require(std::ranges::equal(answers, expected_, agree),
                contender.name + " gives other answers");
        return 1e9 * seconds / query_count;
    }

private:
    const BoxScene* scene_;
    std::vector<scenes::Query> queries_;
    double tolerance_;
    std::vector<double> expected_;
};

void print_row(const BoxScene& scene, QueryKind kind, const Selection& selection) {
    constexpr std::array names{"box", "ray", "nearest"};
    QueryTimer timer(scene, kind);
    const QueryContenders indexes = inlay_queries(kind, selection.simd);
    const double hash = timer.nanoseconds(indexes[0]);
    const double tree = timer.nanoseconds(indexes[1]);
    fmt::print("{:7} {:9}  hash {:5.0f}  tree {:5.0f}", names[static_cast<std::size_t>(kind)],
               name(scene.kind), hash, tree);

    if (selection.peers) {
        std::pair<double, std::string> best{std::numeric_limits<double>::max(), ""};
        for (const auto& settings :
             {box2d_queries(kind), boost_queries(kind), nanoflann_queries(kind)}) {
            for (const auto& peer : settings)
                best = std::min(best, {timer.nanoseconds(peer), peer.name});
        }
        fmt::print("  {:4.1f}x {:4.1f}x  | {}: {:.0f}", best.first / hash, best.first / tree,
                   best.second, best.first);
    }
    fmt::print("\n");
}

}  // namespace

void print_queries(const Selection& selection) {
    fmt::print("\nA query among 100,000 items, in ns, and the speed over the fastest peer\n");
    for (const QueryKind query : {QueryKind::box, QueryKind::ray, QueryKind::nearest}) {
        for (const scenes::Kind kind : selection.kinds) {
            if (kind == scenes::Kind::scenery || kind == scenes::Kind::line) continue;
            print_row(scenes::make_scene(kind, 100'000), query, selection);
        }
    }
}

}  // namespace inlay::bench
