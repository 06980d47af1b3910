#pragma once

#include <optional>

#include <inlay/atlas_options.hpp>

#include "platform.hpp"
#include "progress_bar.hpp"
#include "shared_flags.hpp"

namespace inlay::cli {

/// The threads, the progress bar and the guard against Ctrl-C for one piece of work.
class Session {
public:
    explicit Session(const Running& running)
        : workers_(running.threads), bar_(!running.quiet && has_terminal()) {}

    /// Valid for as long as this object is.
    RunOptions options() {
        return {.executor = &workers_,
                .on_progress = [this](const Progress& progress) { follow(progress); },
                .on_warning = [this](std::string_view message) { bar_.warn(message); },
                .cancel = InterruptShield::flag()};
    }

private:
    void follow(const Progress& progress) {
        // Until then nothing has been written, so Ctrl-C can simply end the process.
        if (progress.stage >= Stage::encoding && !shield_) shield_.emplace();
        bar_.update(progress);
    }

    Workers workers_;
    ProgressBar bar_;
    std::optional<InterruptShield> shield_;
};

}  // namespace inlay::cli
