#include "pack_command.hpp"

#include <chrono>
#include <cstdio>
#include <utility>

#include "platform.hpp"
#include "progress_bar.hpp"
#include "summary.hpp"

namespace inlay::cli {
namespace {

struct Packed {
    Atlas atlas;
    std::vector<std::filesystem::path> files;
};

Result<Packed> pack_and_write(const PackCommand& command) {
    if (const Result<void> checked = check_output(command.output); !checked) return checked.error();

    Workers workers(command.threads);
    ProgressBar bar(!command.quiet && has_terminal());
    const RunOptions run = {
        .executor = &workers,
        .on_progress = [&](const Progress& progress) { bar.update(progress); },
        .on_warning = [&](std::string_view message) { bar.warn(message); },
        .cancel = InterruptShield::flag(),
    };

    Result<std::vector<Sprite>> sprites = load_sprites(command.inputs, command.options, run);
    if (!sprites) return sprites.error();
    Result<Atlas> atlas = build_atlas(std::move(*sprites), command.options, run);
    if (!atlas) return atlas.error();

    // Until here nothing has been written, so Ctrl-C could simply end the process.
    const InterruptShield shield;
    auto files = write_atlas(*atlas, command.output, run);
    if (!files) return files.error();
    return Packed{std::move(*atlas), std::move(*files)};
}

}  // namespace

Exit run(const PackCommand& command) {
    const auto start = std::chrono::steady_clock::now();
    const Result<Packed> packed = pack_and_write(command);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

    Exit status = Exit::done;
    if (!packed) {
        status = fail(packed.error());
    } else if (const Summary summary = {packed->atlas, packed->files, time.count()}; command.json) {
        status = print_result(summary.as_json());
    } else if (!command.quiet) {
        std::fputs(summary.as_text().c_str(), stderr);
    }
    resume_interrupt();
    return status;
}

}  // namespace inlay::cli
