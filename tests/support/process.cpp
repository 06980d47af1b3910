#include "support/process.hpp"

#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace inlay::test {

Process::Process(const Launch& launch) {
    std::vector<std::string> words = launch.arguments;
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    const fs::path in = streams_ / "in";
    const fs::path out = streams_ / "out";
    const fs::path err = streams_ / "err";
    write_text(in, launch.input);
    write_text(err, "");

    start_ = std::chrono::steady_clock::now();
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot start " + words.front());
    if (id_ > 0) return;

    const auto redirect = [](int stream, const fs::path& file) {
        const int descriptor = open(file.c_str(), O_RDWR | O_CREAT, 0600);
        if (descriptor < 0 || dup2(descriptor, stream) < 0) _exit(126);
    };
    redirect(STDIN_FILENO, in);
    redirect(STDOUT_FILENO, out);
    redirect(STDERR_FILENO, err);
    if (!launch.cache.empty()) setenv("XDG_CACHE_HOME", launch.cache.c_str(), 1);
    // A shell starts background jobs with Ctrl-C ignored.
    std::signal(SIGINT, SIG_DFL);
    if (launch.largest_file) {
        const rlimit limit = {*launch.largest_file, *launch.largest_file};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    if (chdir(launch.folder.c_str()) == 0) execvp(argv[0], argv.data());
    _exit(127);
}

Outcome Process::wait() {
    int status = 0;
    waitpid(id_, &status, 0);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start_;
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            .out = read_text(streams_ / "out"),
            .err = read_text(streams_ / "err"),
            .seconds = time.count()};
}

}  // namespace inlay::test
