#pragma once

// Sprites to atlas: `load_sprites`, `build_atlas`, `write_atlas`. Only the first and the last touch
// the disk. Link with inlay::atlas.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <inlay/frame.hpp>
#include <inlay/image.hpp>
#include <inlay/pack.hpp>

namespace inlay {

/// Each field matches the flag of the same name. An empty optional takes the format's default.
struct AtlasOptions {
    // As in `PackOptions`, up to `max_image_side`.
    Size max_size = {2048, 2048};
    int padding = 2;
    int border = 0;
    bool rotate = false;
    std::optional<Size> size = std::nullopt;
    bool pot = false;
    bool square = false;
    Effort effort = Effort::normal;
    Strategy strategy = Strategy::search;
    std::optional<Sort> sort = std::nullopt;

    /// Cut off the rows and columns around a sprite whose alpha is nowhere above the threshold.
    std::optional<bool> trim = std::nullopt;
    int alpha_threshold = 0;
    /// Store sprites that are identical after trimming once.
    bool dedupe = true;
    /// Repeat each sprite's edge pixels this far outward. Padding and border start beyond them.
    int extrude = 0;
    std::optional<Alpha> alpha = std::nullopt;
    Format format = Format::json;

    /// Globs for the files and folders that `load_sprites` leaves out.
    std::vector<std::string> exclude = {};
    /// Start each name with that of the input folder.
    bool prefix_folder = false;
    /// The most bytes of trimmed pixels to hold.
    std::uint64_t max_memory = std::uint64_t{4} << 30U;
};

enum class Stage { loading, arranging, encoding, writing };

struct Progress {
    Stage stage = Stage::loading;
    std::size_t done = 0;
    /// 0 when the stage cannot tell how far it has come.
    std::size_t total = 0;
};

/// How a job runs. None of it changes the result.
struct RunOptions {
    Executor* executor = nullptr;
    /// Called from any thread, one call at a time.
    std::function<void(const Progress&)> on_progress = {};
    /// Called on the caller's thread, for what deserves a word but does not stop the job.
    std::function<void(std::string_view)> on_warning = {};
    /// Setting it ends loading and writing early, with `ErrorCode::cancelled` and nothing changed.
    const std::atomic<bool>* cancel = nullptr;
};

struct Sprite {
    /// UTF-8, and unique in its atlas.
    std::string name;
    Image image;
    /// For an image that is already trimmed: where it lay in its source, and the source's size.
    Point offset = {};
    std::optional<Size> source_size = std::nullopt;
    /// Where it came from, if from a file.
    std::filesystem::path file = {};
};

/// The pixels of one distinct sprite, and their place.
struct Region {
    /// Upright.
    Image image;
    Point position;
    bool rotated = false;
};

/// A page holds its regions rather than a canvas, so an atlas needs little more memory than its
/// sprites, however large or empty its pages are.
struct Page {
    Size size;
    std::vector<Region> regions;
    /// How far edge pixels are repeated around each region.
    int extrude = 0;
    /// How much further their colour is repeated, fully transparent.
    int bleed = 0;

    /// The texture.
    [[nodiscard]] Image render() const;
};

struct Atlas {
    std::vector<Page> pages;
    /// In the natural order of their names: `walk_2` comes before `walk_10`.
    std::vector<Frame> frames;
    Format format = Format::json;

    /// The frame of this name, or null.
    [[nodiscard]] const Frame* find(std::string_view name) const;
    /// How many frames share a region with an earlier one.
    [[nodiscard]] std::size_t duplicates() const;
    /// The area of the regions over that of the pages, from 0 to 1.
    [[nodiscard]] double occupancy() const;
};

/// Reads and trims the images in some folders and files. An error lists every file at fault,
/// including those that fit on no page. Give `build_atlas` the same options.
Result<std::vector<Sprite>> load_sprites(const std::vector<std::filesystem::path>& inputs,
                                         const AtlasOptions& options = {},
                                         const RunOptions& run = {});

/// Trims, merges and arranges sprites. Their order makes no difference.
Result<Atlas> build_atlas(std::vector<Sprite> sprites, const AtlasOptions& options = {},
                          const RunOptions& run = {});

/// Whether `write_atlas` would accept `output` as a name, for asking before the work is done.
Result<void> check_output(const std::filesystem::path& output);

/// Writes an atlas as `output` (DIR/NAME, without an extension), and returns the files written.
/// It replaces the previous atlas of that name whole, or on failure leaves it as it was.
Result<std::vector<std::filesystem::path>> write_atlas(const Atlas& atlas,
                                                       const std::filesystem::path& output,
                                                       const RunOptions& run = {});

}  // namespace inlay
