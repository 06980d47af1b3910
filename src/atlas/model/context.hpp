#pragma once

#include <cstddef>
#include <mutex>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include <inlay/atlas_job.hpp>

#include "atlas/model/errors.hpp"
#include "io/file_system.hpp"

namespace inlay::detail {

/// What every stage gets from its caller: files, threads, and somewhere to report to.
class Context {
public:
    /// On the disk.
    explicit Context(const RunOptions& run);
    explicit Context(const Environment& environment);

    [[nodiscard]] FileSystem& files() const { return files_; }
    [[nodiscard]] const RunOptions& run() const { return run_; }
    [[nodiscard]] Executor* executor() const { return run_.executor; }
    [[nodiscard]] bool is_cancelled() const {
        return run_.cancel != nullptr && run_.cancel->load();
    }

    [[nodiscard]] bool is_dry_run() const { return is_dry_run_; }
    [[nodiscard]] bool wants_plans() const { return wants_plans_; }
    [[nodiscard]] bool wants_previews() const { return wants_previews_; }
    /// Null for a job on its own.
    [[nodiscard]] const Project* project() const { return project_; }

    /// For looking at the same files without the caller hearing of it.
    [[nodiscard]] Context without_callbacks() const;

    /// Only from the caller's thread. A repeat, as each scale would give, is dropped.
    void warn(Diagnostic warning);
    /// Those that are alike become one.
    void warn_of_all(std::vector<Diagnostic> warnings);
    /// For a failure that does not stop the job.
    void warn_of(const Error& error);
    [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

private:
    Context(FileSystem& files, const RunOptions& run) : files_(files), run_(run) {}

    FileSystem& files_;
    const RunOptions& run_;
    bool is_dry_run_ = false;
    bool wants_plans_ = false;
    bool wants_previews_ = false;
    const Project* project_ = nullptr;
    std::vector<Diagnostic> warnings_;
    std::unordered_set<std::string> warning_texts_;
};

/// Tells the caller that a stage has begun, and counts its steps from any thread.
class ProgressCounter {
public:
    ProgressCounter(const Context& context, Stage stage, std::size_t total);

    /// Returns false if the job is cancelled.
    bool step();

private:
    const Context& context_;
    std::mutex mutex_;
    Progress progress_;
};

}  // namespace inlay::detail
