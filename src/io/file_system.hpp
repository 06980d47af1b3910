#pragma once

// All that the pipeline does with files. The disk and memory are its two forms.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

#include <inlay/detail/function_ref.hpp>
#include <inlay/files.hpp>

#include "core/bytes.hpp"

#ifdef __EMSCRIPTEN__
#include "io/node_host.hpp"
#endif

namespace inlay::detail {

namespace fs = std::filesystem;

#ifdef __EMSCRIPTEN__
inline const bool is_windows = host::host_is_windows();
#else
inline constexpr bool is_windows = fs::path::preferred_separator == '\\';
#endif

/// What changes when a file does. All 0 for one that is not there. Times are nanoseconds since
/// 1970.
struct FileStamp {
    std::uint64_t size = 0;
    std::uint64_t identity = 0;
    std::int64_t modified = 0;
    /// Unlike `modified`, programs cannot set it back.
    std::int64_t changed = 0;
};

struct FileContents {
    ByteSpan bytes;
    /// From just before the bytes were read.
    FileStamp stamp = {};
    std::error_code error = {};
};

struct FileStatus {
    fs::file_type type = fs::file_type::none;
    /// Set for a file that is not there, too.
    std::error_code error = {};

    [[nodiscard]] bool exists() const { return !error; }
    /// Certainly not there, rather than out of reach.
    [[nodiscard]] bool is_absent() const { return type == fs::file_type::not_found; }
    [[nodiscard]] bool is_file() const { return type == fs::file_type::regular; }
    [[nodiscard]] bool is_folder() const { return type == fs::file_type::directory; }
};

struct FolderEntry {
    std::string name;
    /// Of the entry itself, not of what a link leads to. `unknown` if the listing does not say.
    fs::file_type type = fs::file_type::unknown;
};

/// Released when it is destroyed, or when the process ends in any way.
class FolderLock {
public:
    FolderLock() = default;
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    virtual ~FolderLock() = default;
};

/// Safe from any thread.
class FileSystem {
public:
    FileSystem() = default;
    FileSystem(const FileSystem&) = delete;
    FileSystem& operator=(const FileSystem&) = delete;
    virtual ~FileSystem() = default;

    // These run for every source, so they take UTF-8 text. Making an `fs::path` of each would
    // double the time of a rebuild that finds nothing to do.

    /// Reads a file into `buffer`, or only its first `max_bytes`.
    virtual FileContents read(const std::string& file, std::uint64_t max_bytes, Buffer& buffer) = 0;
    /// Reads a regular file from `offset` on, through a buffer that stays in the processor's cache.
    virtual std::error_code read_in_parts(const std::string& file, std::uint64_t offset,
                                          FunctionRef<void(ByteSpan)> take) = 0;
    virtual FileStamp stamp(const std::string& file) = 0;
    /// One for each. It may be faster where neighbours are in the same folder.
    virtual void stamp_each(std::span<const std::string* const> files, FileStamp* stamps) {
        for (const std::string* file : files) *stamps++ = stamp(*file);
    }
    /// In no order. It stops after `max_entries`.
    virtual std::vector<FolderEntry> list(const std::string& folder, std::size_t max_entries,
                                          std::error_code& error) = 0;

    /// Of what a link leads to.
    virtual FileStatus status(const fs::path& path) = 0;
    virtual bool is_link(const fs::path& path) = 0;
    virtual bool is_same_file(const fs::path& a, const fs::path& b) = 0;
    /// Without `.` and `..`. Links are not followed.
    virtual fs::path absolute(const fs::path& path) = 0;
    /// Absolute, and without links if it exists.
    virtual fs::path real_path(const fs::path& path) = 0;
    /// The real path of what a link leads to, even if nothing is there. Empty for a loop.
    virtual fs::path link_target(const fs::path& link) = 0;

    /// Creates a file that must not exist yet.
    virtual std::error_code create(const fs::path& file, ByteSpan bytes) = 0;
    /// With those above it. Nothing is done for one that exists, or for an empty path.
    virtual std::error_code make_folder(const fs::path& folder) = 0;
    /// Gives a file's contents a second name, which can be deleted whatever becomes of the first.
    virtual std::error_code back_up(const fs::path& file, const fs::path& backup) = 0;
    /// Replaces what is at `to` in one step.
    virtual std::error_code rename(const fs::path& from, const fs::path& to) = 0;
    /// Sets the time of modification to now.
    virtual std::error_code touch(const fs::path& file) = 0;
    /// A file or an empty folder. For both, it is no error if nothing is there.
    virtual std::error_code remove(const fs::path& path) = 0;
    virtual std::error_code remove_all(const fs::path& path) = 0;

    /// Waits until no other run holds the folder's lock. Where there are no locks it does nothing.
    virtual std::unique_ptr<FolderLock> lock(const fs::path& folder) = 0;
};

/// Every file below a folder, by its path from there, sorted. Links to folders are not followed.
std::vector<fs::path> list_in_depth(FileSystem& files, const fs::path& folder);

/// Whether one of the folders between `folder` and the file `name` below it is a link.
bool passes_a_link(FileSystem& files, const fs::path& folder, const fs::path& name);

/// Whether the file exists with exactly these contents.
bool has_contents(FileSystem& files, const fs::path& file, ByteSpan bytes);

}  // namespace inlay::detail
