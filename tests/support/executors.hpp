#pragma once

#include <cstddef>
#include <vector>

#include <inlay/executor.hpp>

namespace inlay::test {

/// Claims many threads, and runs the tasks backwards on one.
class Backwards final : public Executor {
public:
    [[nodiscard]] int thread_count() const override { return 7; }
    void run(std::size_t count, Task task) override {
        job_sizes.push_back(count);
        while (count > 0) task(--count);
    }

    std::vector<std::size_t> job_sizes;
};

}  // namespace inlay::test
