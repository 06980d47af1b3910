#pragma once

#include <condition_variable>
#include <mutex>
#include <string_view>
#include <thread>

#include <inlay/atlas.hpp>

namespace inlay::cli {

/// One line on standard error that follows a job. It appears only once the job has proved long,
/// and leaves nothing behind.
class ProgressBar {
public:
    explicit ProgressBar(bool enabled);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void update(const Progress& progress);
    /// Prints a warning above the bar.
    void warn(std::string_view message);

private:
    void animate();
    void erase();

    std::mutex mutex_;
    std::condition_variable ended_;
    bool has_ended_ = false;
    bool is_shown_ = false;
    Progress progress_;
    std::thread animator_;
};

}  // namespace inlay::cli
