#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace inlay::test {

struct Outcome {
    /// As a shell gives it: 128 plus the signal, if one ended the process.
    int status = 0;
    std::string out;
    std::string err;
    double seconds = 0;
};

struct Launch {
    std::vector<std::string> arguments;
    fs::path folder = ".";
    std::string input = {};
    /// Past this size, writing to a file fails as on a full disk.
    std::optional<std::uint64_t> largest_file = std::nullopt;
    /// Stands in for the user's cache folder.
    fs::path cache = {};
};

class Process {
public:
    explicit Process(const Launch& launch);

    [[nodiscard]] int id() const { return id_; }
    /// What it has written to standard error so far.
    [[nodiscard]] std::string err() const { return read_text(streams_ / "err"); }
    Outcome wait();

private:
    TempFolder streams_;
    std::chrono::steady_clock::time_point start_;
    int id_ = 0;
};

inline Outcome run(const Launch& launch) {
    return Process(launch).wait();
}

}  // namespace inlay::test
