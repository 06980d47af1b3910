#include <algorithm>
#include <atomic>
#include <optional>

#include <inlay/atlas.hpp>

#include "atlas/faults.hpp"
#include "atlas/find.hpp"
#include "atlas/reporter.hpp"
#include "atlas/roster.hpp"
#include "atlas/settings.hpp"
#include "atlas/system.hpp"
#include "atlas/trim.hpp"
#include "core/parallel.hpp"
#include "image/decoder.hpp"

namespace inlay {
namespace detail {
namespace {

namespace fs = std::filesystem;

struct Scratch {
    Buffer file;
    Decoder decoder;
};

/// Decodes and trims sprites on any thread, keeping only the trimmed pixels.
class Loader {
public:
    explicit Loader(const Settings& settings) : settings_(settings) {}

    Result<void> load(Sprite& sprite, Scratch& scratch) {
        const Result<ByteSpan> file = read_image_file(sprite.file, scratch.file);
        if (!file) return file.error();

        // What trimming cannot shrink is judged by its header.
        const auto gate = [this](Size size, bool may_be_transparent) -> Result<void> {
            if (settings_.trim && may_be_transparent) return {};
            Result<void> fit = settings_.check_fit(size, false);
            if (fit && bytes_in(size) > settings_.options.max_memory) return charge(size);
            return fit;
        };
        const Result<ImageView> pixels = scratch.decoder.decode(*file, gate);
        if (!pixels) return about(sprite, pixels.error());

        const Size size = pixels->size();
        const Rect kept = settings_.trim ? visible_part(*pixels, settings_.options.alpha_threshold)
                                         : Rect{0, 0, size.width, size.height};
        if (const Result<void> fit = settings_.check_fit(kept.size(), kept.size() != size); !fit) {
            return about(sprite, fit.error());
        }
        if (Result<void> charged = charge(kept.size()); !charged) return charged;
        sprite.source_size = size;
        keep_part(sprite, *pixels, kept);
        return {};
    }

    [[nodiscard]] bool is_over_budget() const { return bytes_ > settings_.options.max_memory; }

private:
    Result<void> charge(Size size) {
        bytes_ += bytes_in(size);
        return is_over_budget() ? settings_.over_budget() : Result<void>{};
    }

    /// A large file is read whole only once its start has shown it to be an image.
    static Result<ByteSpan> read_image_file(const fs::path& path, Buffer& buffer) {
        constexpr std::uint64_t first_read = 16U << 20U;
        // Above the largest image stored raw at 16 bits.
        constexpr std::uint64_t largest_file = std::uint64_t{3} << 30U;
        FileStart file = read_file(path, first_read, buffer);
        if (file.size > first_read && looks_like_an_image(file.bytes)) {
            if (file.size > largest_file) {
                return about(path, {ErrorCode::limit_exceeded,
                                    "the file is past the limit of 3 GB; export the image again"});
            }
            file = read_file(path, largest_file, buffer);
        }
        if (file.error) return io_error(path, "read", file.error);
        return file.bytes;
    }

    const Settings& settings_;
    std::atomic<std::uint64_t> bytes_ = 0;
};

/// Naming a file twice, or with its folder, is no collision.
void drop_repeats(std::vector<Sprite>& sorted) {
    const auto repeats = std::ranges::unique(sorted, [](const Sprite& a, const Sprite& b) {
        std::error_code ignored;
        return a.name == b.name && fs::equivalent(a.file, b.file, ignored);
    });
    sorted.erase(repeats.begin(), repeats.end());
}

Result<std::vector<Sprite>> load_all(std::span<const fs::path> inputs, const Settings& settings,
                                     const RunOptions& run) {
    Faults faults;
    std::vector<Sprite> sprites = find_sprites(inputs, settings.options, run, faults);
    if (sprites.size() > max_rect_count) return too_many_sprites();
    sort_by_name(sprites);
    drop_repeats(sprites);
    check_names(sprites, settings.format, faults);

    Loader loader(settings);
    Reporter reporter(run, Stage::loading, sprites.size());
    std::vector<Result<void>> outcomes(sprites.size());
    parallel_for_with<Scratch>(run.executor, sprites.size(),
                               [&](Scratch& scratch, std::size_t index) {
                                   if (reporter.step() && !loader.is_over_budget())
                                       outcomes[index] = loader.load(sprites[index], scratch);
                               });
    if (is_cancelled(run)) return cancellation();
    // Which files were reached before the budget ran out is a matter of timing.
    if (loader.is_over_budget()) return settings.over_budget();

    for (const Result<void>& outcome : outcomes) {
        if (!outcome) faults.add(outcome.error());
    }
    if (faults.any()) return faults.error();
    if (sprites.empty()) {
        return Error{ErrorCode::invalid_input,
                     "no sprites are left once excluded files and atlas pages are passed over; "
                     "check the inputs and --exclude"};
    }
    return sprites;
}

}  // namespace
}  // namespace detail

Result<std::vector<Sprite>> load_sprites(const std::vector<std::filesystem::path>& inputs,
                                         const AtlasOptions& options, const RunOptions& run) {
    const Result<detail::Settings> settings = detail::Settings::from(options);
    if (!settings) return settings.error();
    return detail::load_all(inputs, *settings, run);
}

}  // namespace inlay
