#pragma once

#include <cstddef>
#include <mutex>

#include <inlay/atlas.hpp>

namespace inlay::detail {

inline bool is_cancelled(const RunOptions& run) {
    return run.cancel != nullptr && run.cancel->load();
}

inline Error cancellation() {
    return {ErrorCode::cancelled, "interrupted; nothing was changed"};
}

inline void warn(const RunOptions& run, std::string_view message) {
    if (run.on_warning) run.on_warning(message);
}

/// Tells the caller that a stage has begun, and counts its steps from any thread.
class Reporter {
public:
    Reporter(const RunOptions& run, Stage stage, std::size_t total)
        : run_(run), progress_{stage, 0, total} {
        if (run_.on_progress) run_.on_progress(progress_);
    }

    /// Returns false if the job is cancelled.
    bool step() {
        if (run_.on_progress) {
            const std::lock_guard lock(mutex_);
            ++progress_.done;
            run_.on_progress(progress_);
        }
        return !is_cancelled(run_);
    }

private:
    const RunOptions& run_;
    std::mutex mutex_;
    Progress progress_;
};

}  // namespace inlay::detail
