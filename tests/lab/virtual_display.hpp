#pragma once

#include <csignal>
#include <fstream>
#include <string>

#include <sys/stat.h>

#include "support/process.hpp"

namespace inlay::test {

/// An Xvfb of this object's own. It picks a free number itself, so tests can run side by side.
class VirtualDisplay {
public:
    VirtualDisplay() : server_(launch()) {
        // This waits until the server is ready, or has ended.
        std::ifstream(folder_ / "number") >> number_;
    }
    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;
    ~VirtualDisplay() {
        kill(server_.id(), SIGTERM);
        server_.wait();
    }

    static bool is_installed() { return run({{"sh", "-c", "command -v Xvfb"}}).status == 0; }

    /// For `DISPLAY`.
    [[nodiscard]] std::string name() const { return ":" + number_; }

private:
    [[nodiscard]] Launch launch() const {
        mkfifo((folder_ / "number").c_str(), 0600);
        return {{"sh", "-c",
                 "exec Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>number"},
                folder_ / ""};
    }

    TempFolder folder_;
    Process server_;
    std::string number_;
};

}  // namespace inlay::test
