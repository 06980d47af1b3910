#pragma once

// Everything that the `inlay` command does with atlases, on the disk or in memory: building,
// verifying, unpacking and project files. Link with inlay::atlas.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <inlay/atlas.hpp>
#include <inlay/diagnostics.hpp>
#include <inlay/files.hpp>

namespace inlay {

struct Project;

/// Where work finds its files, and how it runs. None of it changes the bytes of an atlas.
struct Environment {
    /// Null for the disk.
    MemoryFiles* files = nullptr;
    /// Where the build cache is, among those same files. Empty for no cache.
    std::filesystem::path cache_folder = {};
    RunOptions run = {};
    /// `run_job` writes nothing, not even to the cache, and lists the changes that it would make.
    bool dry_run = false;
    /// The project that a job is part of, if any. `run_job` replaces no source of its other jobs.
    const Project* project = nullptr;
    /// These fill `JobResult::plans` and `JobResult::previews`.
    bool with_plans = false;
    bool with_previews = false;
};

/// The folder on the disk that the command keeps its cache in. Empty if the user has none.
std::filesystem::path default_cache_folder();

// Building

/// One atlas to build. Each field matches the flag of the same name.
struct AtlasJob {
    /// Folders, which are searched in depth, and single files.
    std::vector<std::filesystem::path> inputs = {};
    /// DIR/NAME, without an extension.
    std::filesystem::path output = {};
    AtlasOptions options = {};
    /// A variant is written at each of these. With none, there is one at `options.scale`.
    std::vector<double> scales = {};
    /// Leave sprites where the previous output has them.
    bool keep_layout = false;
    /// A web page about the atlas. Empty for none.
    std::filesystem::path report = {};
    /// Replace files that are no part of an atlas. A source is never replaced.
    bool force = false;
    /// One that the user typed after `output`. There is a warning if no file will have it.
    std::string expected_extension = {};
    /// Patterns for the files' paths from the output's folder. `{n}` is the page's number from 0,
    /// `{n1}` from 1, and `{v}` is such as `@2x`. A missing extension is added. Empty for NAME.
    std::string page_name = {};
    std::string data_name = {};
    /// What a data file puts before a page's file name. By default, the way from it to the page.
    std::optional<std::string> page_path = std::nullopt;
    /// With `force`, for a job that stands for another tool's command: it also replaces files of
    /// other atlases, and deletes only surplus files that its own patterns name.
    bool owns_only_named_files = false;
    /// `template`: a Mustache file that writes the data files, in place of `options.format`.
    std::filesystem::path template_file = {};

    /// For each scale, the file that a game loads. A template is read from the disk for its
    /// extension, and if that fails there are none.
    [[nodiscard]] std::vector<std::filesystem::path> data_files() const;
};

enum class FileAction { create, change, remove };

struct FileChange {
    std::filesystem::path file = {};
    FileAction action = FileAction::change;
};

/// As JSON has it: "create", "change" or "delete".
std::string_view name_of(FileAction action);

/// How far the pixels of lossy pages are from their sources'.
struct PixelLoss {
    /// Peak signal-to-noise ratio over premultiplied RGBA, in dB. Infinite if nothing is lost.
    double psnr = std::numeric_limits<double>::infinity();
    /// The most that a channel of a sprite is off, as `VerifyJob::tolerance` counts it.
    int max_error = 0;
    /// The sprite with the lowest PSNR, and that figure. Empty if no sprite has lost anything.
    std::string worst_sprite = {};
    double worst_sprite_psnr = std::numeric_limits<double>::infinity();
};

/// What a page of a lossy type takes, and what it has lost.
struct LossyPage {
    std::uint64_t file_bytes = 0;
    /// On the graphics card, with the mip levels that the file holds.
    std::uint64_t gpu_bytes = 0;
    PixelLoss loss = {};
};

struct JobResult {
    /// Counted at the first scale.
    std::size_t sprites = 0;
    std::size_t duplicates = 0;
    /// Of every scale in turn.
    std::vector<Size> pages;
    /// The area of the distinct sprites over that of the pages, from 0 to 1.
    double occupancy = 0;
    /// With `keep_layout`, the pages that a fresh layout would have.
    std::vector<Size> fresh_pages;
    /// The atlas's files, whether or not they had to be written. Those of `pages` come first.
    std::vector<std::filesystem::path> files;
    /// The files and folders that it was made from, in UTF-8.
    std::vector<std::string> dependencies;
    /// The warnings, also those of an earlier run whose output still stands.
    std::vector<Diagnostic> diagnostics;

    // The work that this run did.
    bool was_up_to_date = false;
    std::size_t sources_decoded = 0;
    std::size_t searches = 0;
    /// The pages of which any rows were encoded, and how many bands of rows that was.
    std::size_t pages_encoded = 0;
    std::size_t bands_encoded = 0;
    double seconds = 0;
    /// What it did to the atlas's files, `.NAME.inlay` and the report; in a dry run, what it would.
    std::vector<FileChange> changes = {};
    bool was_dry_run = false;

    /// The distinct sprites that have a mesh, at the first scale, and their vertices in all.
    std::size_t meshes = 0;
    std::size_t mesh_vertices = 0;
    /// The area of those meshes over that of their trimmed rectangles, from 0 to 1.
    double mesh_coverage = 0;

    /// For the first of `files`: those of `pages`, and then their maps. Empty for a lossless type.
    std::vector<LossyPage> lossy_pages = {};

    /// For each scale, where every sprite lies, as a JSON object. It is the npm package's `Plan`.
    std::vector<std::string> plans = {};
    /// For each of `pages`, a PNG file of how it looks in the game. Empty where a browser shows the
    /// page's own file rightly: that is all but textures and premultiplied pages.
    std::vector<std::vector<std::uint8_t>> previews = {};

    /// With `keep_layout`, the share of the pages' area that a fresh layout would save.
    [[nodiscard]] double fresh_saving() const;
};

/// What `verify_atlas` takes: `AtlasJob::data_files`, or the first pages of a format without any.
/// A template is read from the environment's files.
Result<std::vector<std::filesystem::path>> main_files_of(const AtlasJob& job,
                                                         const Environment& environment = {});

/// Whether `run_job` would accept the job's options and names. It reads no file, not even a
/// template.
Result<void> check_job(const AtlasJob& job);

/// Brings the atlas up to date. It replaces the previous one whole, or on failure leaves it as it
/// was, and does not touch a file that would not change. The cache changes only how long it takes.
Result<JobResult> run_job(const AtlasJob& job, const Environment& environment = {});

/// The object that `inlay pack --json` prints.
std::string to_json(const JobResult& result);

/// For watching. It changes whenever one of the job's sources does, or is added or removed.
std::uint64_t fingerprint_of_inputs(const AtlasJob& job, const Environment& environment = {});
/// The same for the contents of one file, such as a project file.
std::uint64_t fingerprint_of_file(const std::filesystem::path& file,
                                  const Environment& environment = {});

/// For telling which file has changed: a fingerprint for each, by its path in UTF-8.
using Fingerprints = std::map<std::string, std::uint64_t>;
Fingerprints fingerprints_of_inputs(const AtlasJob& job, const Environment& environment = {});
/// Of the `files` of a job's result, its `.NAME.inlay` and its report. A missing file's is 0.
Fingerprints fingerprints_of_outputs(const AtlasJob& job,
                                     std::span<const std::filesystem::path> files,
                                     const Environment& environment = {});

// Verifying and unpacking. Both take other packers' atlases too.

struct VerifyJob {
    /// Those of the atlas's further pages are found from the first, where the format allows.
    std::vector<std::filesystem::path> data_files = {};
    /// How it was made. Only the inputs and the options for single sprites are used. Of several
    /// scales, the one that the first data file is named for counts, or else the nearest to 1.
    AtlasJob atlas = {};
    /// How far a channel may be off, for lossy pages. An error of colour is weighted by alpha.
    int tolerance = 0;
    /// Images to use instead of the pages that the data names, in the order of the pages.
    std::vector<std::filesystem::path> pages = {};
    /// The pixels of Inlay's lossy pages, and of any texture, are measured but never fail, unless
    /// `tolerance` is above 0 or this is set.
    bool enforces_tolerance = false;
};

struct VerifyResult {
    /// How many sprites equal their sources.
    std::size_t matching = 0;
    /// One for each sprite that differs, is missing or has no source, for each malformed entry, and
    /// for each missing file.
    std::vector<Diagnostic> problems;
    /// Over the sprites on lossy pages, if there are any.
    std::optional<PixelLoss> loss = std::nullopt;
};

/// Rebuilds every sprite of an atlas, and compares it with its source as the options change that.
/// An animation that differs is only a warning.
Result<VerifyResult> verify_atlas(const VerifyJob& job, const Environment& environment = {});

struct UnpackJob {
    std::vector<std::filesystem::path> data_files = {};
    /// A folder.
    std::filesystem::path output = {};
    /// Replace files that exist.
    bool force = false;
    /// Images to use instead of the pages that the data names, in the order of the pages.
    std::vector<std::filesystem::path> pages = {};
    /// Also write the sprites of these maps, as in `AtlasOptions`.
    std::vector<std::string> maps = {};
};

/// Writes each sprite as a PNG file at its source size: all, or on failure none. A nine-slice gets
/// its guides back. A malformed entry is repaired or left out, with a warning. Returns how many
/// files there are.
Result<std::size_t> unpack_atlas(const UnpackJob& job, const Environment& environment = {});

// Project files

inline constexpr std::string_view default_project_file = "inlay.toml";

/// How a project asks to be built. It is for the caller to heed; no atlas depends on it.
struct BuildOptions {
    /// 0 for one on each core.
    int threads = 0;
    bool quiet = false;
    bool json = false;
    bool cache = true;
    bool watch = false;
    /// For `write_build_files`. Both are empty for none.
    std::filesystem::path depfile = {};
    std::filesystem::path stamp = {};
    /// Make a dry run, and fail if a build would change any file.
    bool check = false;
};

struct Project {
    /// Empty if it did not come from a file.
    std::filesystem::path file = {};
    std::vector<AtlasJob> jobs = {};
    BuildOptions build = {};
    /// About the file itself.
    std::vector<Diagnostic> warnings = {};
    /// So its user knows the options by that tool's names.
    bool is_from_texturepacker = false;
};

/// Reads a project file, the `inlay.toml` in a folder, or TexturePacker's `.tps`. Its jobs have
/// passed `check_job`.
Result<Project> read_project(const std::filesystem::path& file_or_folder,
                             const Environment& environment = {});

/// The inputs and templates that a project names, for filling `MemoryFiles`. None of them need be
/// there yet, whereas `read_project` looks at the art of a `.tps` file.
Result<std::vector<std::filesystem::path>> inputs_of_project(
    const std::filesystem::path& file_or_folder, const Environment& environment = {});

/// An `inlay.toml` as any TOML parser reads it: in UTF-8, with plain quotes and valid escapes.
Result<std::string> read_project_text(const std::filesystem::path& file,
                                      const Environment& environment = {});

/// Writes a commented project file to start from, and returns its path. It replaces nothing.
Result<std::filesystem::path> write_starter_project(const std::filesystem::path& file_or_folder,
                                                    const Environment& environment = {});

/// Reads TexturePacker's command line, without the program's name, and the projects that it names.
/// There are no jobs if it is only about a licence.
Result<Project> read_texturepacker_arguments(std::span<const std::string> arguments,
                                             const Environment& environment = {});

/// As `write_starter_project`, but the project gives the same files as a `.tps` file does.
Result<std::filesystem::path> convert_texturepacker_project(
    const std::filesystem::path& tps, const std::filesystem::path& file_or_folder,
    const Environment& environment = {});

/// Writes the project's depfile and touches its stamp. `results` has one for each of its jobs.
Result<void> write_build_files(const Project& project, std::span<const JobResult> results,
                               const Environment& environment = {});

}  // namespace inlay
