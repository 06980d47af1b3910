#include "atlas/find.hpp"

#include <algorithm>
#include <map>
#include <string>

#include <fmt/core.h>

#include "atlas/file_kinds.hpp"
#include "atlas/glob.hpp"
#include "atlas/names.hpp"
#include "atlas/record.hpp"
#include "atlas/reporter.hpp"
#include "atlas/system.hpp"
#include "image/decoder.hpp"

namespace inlay::detail {
namespace {

namespace fs = std::filesystem;

struct Entry {
    std::string name;
    fs::directory_entry file;
};

/// Sorted, so that faults come in the same order on every file system.
std::vector<Entry> list(const fs::path& folder, std::error_code& error) {
    std::vector<Entry> entries;
    for (fs::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
        entries.push_back({text_of(next->path().filename()), *next});
        if (entries.size() > 2 * max_rect_count) break;
    }
    std::ranges::sort(entries, natural_less, &Entry::name);
    return entries;
}

/// The folder's name as the user knows it, also for `art/` and `.`.
std::string name_of_folder(const fs::path& folder) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(folder / ".", ignored).lexically_normal();
    return text_of(whole.parent_path().filename());
}

class Finder {
public:
    Finder(const AtlasOptions& options, const RunOptions& run, Faults& faults)
        : options_(options), run_(run), faults_(faults) {}

    void add_input(const fs::path& input) {
        std::error_code error;
        const fs::file_status status = fs::status(input, error);
        if (error) return faults_.add(io_error(input, "read", error));

        const bool is_folder = fs::is_directory(status);
        const std::string folder_name =
            options_.prefix_folder ? name_of_folder(is_folder ? input : input.parent_path()) : "";
        prefix_ = folder_name.empty() ? "" : folder_name + "/";
        if (!is_folder) return add_loose_file(input, status);

        const std::size_t seen_before = seen_;
        walk(input, "");
        if (seen_ == seen_before) {
            refuse(input,
                   "holds no images; add PNG, JPEG, WebP, BMP, TGA or GIF files, or name another "
                   "folder");
        }
    }

    std::vector<Sprite> finish() {
        for (const auto& [extension, files] : foreign_) {
            const std::string others =
                files.size() > 1 ? fmt::format(" with {} more", files.size() - 1) : "";
            warn_of(files.front(), fmt::format("passed over{}, as Inlay cannot read {} files; "
                                               "export to PNG, or use --exclude '*{}'",
                                               others, extension, extension));
        }
        return std::move(sprites_);
    }

private:
    void add_loose_file(const fs::path& file, fs::file_status status) {
        const std::string name = text_of(file.filename());
        if (is_excluded(name, false)) return;
        if (!fs::is_regular_file(status))
            return refuse(file, "is not a regular file; name an image or a folder");
        if (is_an_output(file)) {
            return warn_of(file,
                           "passed over, as it is part of an atlas; to pack it, copy it elsewhere");
        }
        accept(file, name);
    }

    /// `below` is the folder's path under the input, with a final slash.
    void walk(const fs::path& folder, const std::string& below) {
        std::error_code error;
        const fs::path real = fs::canonical(folder, error);
        if (!error && std::ranges::find(ancestors_, real) != ancestors_.end()) {
            return refuse(folder,
                          "is a link to a folder that contains it, and so a loop; remove the link, "
                          "or use --exclude");
        }
        const std::vector<Entry> entries = list(folder, error);
        if (error) return fail(io_error(folder, "read", error));

        const bool has_records = std::ranges::any_of(
            entries, [](const Entry& entry) { return atlas_recorded_in(entry.name).has_value(); });
        ancestors_.push_back(real);
        for (const Entry& entry : entries) {
            if (sprites_.size() > max_rect_count || is_cancelled(run_)) break;
            if (has_records && owners_of(real).contains(entry.name)) {
                ++seen_;
            } else {
                visit(entry, below + entry.name);
            }
        }
        ancestors_.pop_back();
    }

    void visit(const Entry& entry, const std::string& name) {
        const fs::path& path = entry.file.path();
        const FileKind kind = kind_of(entry.name);
        std::error_code error;
        const bool is_folder = entry.file.is_directory(error);
        if (kind == FileKind::clutter && (!is_folder || entry.name.starts_with('.'))) return;
        if (is_excluded(name, is_folder)) {
            ++seen_;
        } else if (kind == FileKind::hidden_image) {
            warn_of(path, "passed over, as it is hidden; to pack it, remove the leading dot");
        } else if (error == std::errc::no_such_file_or_directory) {
            refuse(path, "is a link to nothing; mend or remove it, or use --exclude");
        } else if (error) {
            fail(io_error(path, "read", error));
        } else if (is_folder) {
            walk(path, name + "/");
        } else if (!entry.file.is_regular_file(error)) {
            if (kind == FileKind::image)
                refuse(path, "is not a regular file; remove it, or use --exclude");
        } else if (kind == FileKind::image || starts_as_an_image(path)) {
            if (!entry.file.is_symlink(error) || !is_an_output(path)) accept(path, name);
        } else if (kind == FileKind::foreign_image) {
            foreign_[extension_of(entry.name)].push_back(path);
        }
    }

    [[nodiscard]] bool is_excluded(std::string_view name, bool is_folder) const {
        return std::ranges::any_of(options_.exclude, [&](const std::string& glob) {
            return glob_matches(glob, name, is_folder);
        });
    }

    bool starts_as_an_image(const fs::path& file) {
        const FileStart start = read_file(file, image_header_size, header_);
        if (start.error) warn(run_, io_error(file, "checked for an image", start.error).message);
        return looks_like_an_image(start.bytes);
    }

    bool is_an_output(const fs::path& file) {
        std::error_code ignored;
        const fs::path real = fs::canonical(file, ignored);
        return owners_of(real.parent_path()).contains(text_of(real.filename()));
    }

    const Owners& owners_of(const fs::path& real_folder) {
        const auto [entry, is_new] = owners_.try_emplace(real_folder);
        if (is_new) entry->second = owners_in(real_folder);
        return entry->second;
    }

    void accept(const fs::path& file, const std::string& name) {
        sprites_.push_back({.name = prefix_ + name, .image = {}, .file = file});
        ++seen_;
    }

    void fail(const Error& error) {
        faults_.add(error);
        ++seen_;
    }
    void refuse(const fs::path& file, const char* why) {
        fail(about(file, {ErrorCode::invalid_input, why}));
    }
    void warn_of(const fs::path& file, const std::string& what) const {
        warn(run_, about(file, {ErrorCode::invalid_input, what}).message);
    }

    const AtlasOptions& options_;
    const RunOptions& run_;
    Faults& faults_;
    std::vector<Sprite> sprites_;
    /// How many things have turned up that keep a folder from counting as empty.
    std::size_t seen_ = 0;
    std::string prefix_;
    std::vector<fs::path> ancestors_;
    std::map<fs::path, Owners> owners_;
    /// By extension.
    std::map<std::string, std::vector<fs::path>> foreign_;
    Buffer header_;
};

}  // namespace

std::vector<Sprite> find_sprites(std::span<const fs::path> inputs, const AtlasOptions& options,
                                 const RunOptions& run, Faults& faults) {
    Finder finder(options, run, faults);
    for (const fs::path& input : inputs) finder.add_input(input);
    return finder.finish();
}

}  // namespace inlay::detail
