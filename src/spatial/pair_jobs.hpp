#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <vector>

#include <inlay/spatial_queries.hpp>

#include "spatial/pair_sink.hpp"
#include "spatial/threading.hpp"

namespace inlay::detail::spatial {

/// Runs a search for pairs in parts, and joins what they find in order. The parts depend only on
/// the number of items, so threads make no difference to the result.
class PairJobs {
public:
    using Search = FunctionRef<void(Part, PairSink&)>;

    /// Safe from any thread: while the buffers are taken, a second search runs on its caller alone.
    void run(std::size_t items, Search search, std::vector<Pair>& pairs, Executor* executor);

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    void run_in_parallel(std::size_t parts, Search search, std::vector<Pair>& pairs,
                         Executor& executor);

    std::mutex taken_;
    std::vector<std::vector<Pair>> found_;
    std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace inlay::detail::spatial
