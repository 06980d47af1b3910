// The disk of the WebAssembly build. Emscripten's own would pass each call to the main thread, and
// knows no Windows paths.

#include "io/disk.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cmath>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/node_host.hpp"

namespace inlay {
namespace detail {
namespace {

using namespace host;

std::error_code error_in(double result) {
    if (result >= 0) return {};
    return {static_cast<int>(-result), std::generic_category()};
}

FileStamp stamp_in(const Status& status) {
    // A damaged date may be past the year 2262.
    const auto nanoseconds = [](double time) {
        return static_cast<std::int64_t>(std::fmod(time, 9e12) * 1e6);
    };
    return {static_cast<std::uint64_t>(status.size),
            static_cast<std::uint64_t>(std::fmod(status.inode, 0x1p64)),
            nanoseconds(status.modified), nanoseconds(status.changed)};
}

fs::file_type type_in(const Status& status) {
    switch (static_cast<mode_t>(status.mode) & S_IFMT) {
        case S_IFREG: return fs::file_type::regular;
        case S_IFDIR: return fs::file_type::directory;
        case S_IFLNK: return fs::file_type::symlink;
        default: return fs::file_type::unknown;
    }
}

fs::path ask_about(const fs::path& path, PathQuery query) {
    return path_from_utf8(take_text(host_path_query(utf8_of(path).c_str(), query)));
}

class OpenFile {
public:
    /// Without O_NONBLOCK, opening a pipe would wait for a writer.
    explicit OpenFile(const std::string& file)
        : descriptor_(open(file.c_str(), O_RDONLY | O_NONBLOCK)),
          error_(error_in(descriptor_ < 0 ? -errno : host_fstat(descriptor_, &status_))) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() {
        if (descriptor_ >= 0) close(descriptor_);
    }

    [[nodiscard]] const Status& status() const { return status_; }
    [[nodiscard]] std::error_code error() const { return error_; }

    ByteSpan read(std::span<std::uint8_t> bytes, std::uint64_t offset) {
        const double count =
            host_read_at(descriptor_, bytes.data(), bytes.size(), static_cast<double>(offset));
        error_ = error_in(count);
        return bytes.first(error_ ? 0 : static_cast<std::size_t>(count));
    }

private:
    Status status_ = {};
    int descriptor_;
    std::error_code error_;
};

class HostLock final : public FolderLock {
public:
    explicit HostLock(const fs::path& folder) : lock_(host_lock(utf8_of(folder).c_str())) {}
    ~HostLock() override { host_unlock(lock_); }

private:
    int lock_;
};

// This standard library knows only POSIX paths. So C:/art is held as /C:/art, as in a file URL, and
// //server/art as /UNC:/server/art.
constexpr std::string_view network_root = "/UNC:/";

bool starts_with_drive(std::string_view text) {
    return text.size() >= 2 && std::isalpha(static_cast<unsigned char>(text[0])) != 0 &&
           text[1] == ':' && (text.size() == 2 || text[2] == '/');
}

}  // namespace

FileSystem& disk() {
    static Disk files;
    return files;
}

FileContents Disk::read(const std::string& file, std::uint64_t max_bytes, Buffer& buffer) {
    OpenFile source(file);
    if (source.error()) return {{}, {}, source.error()};
    const FileStamp stamp = stamp_in(source.status());
    // More than this runs out of memory too, but does not overflow on the way.
    constexpr std::uint64_t too_much = 3U << 30U;
    const auto wanted = static_cast<std::size_t>(std::min({stamp.size, max_bytes, too_much}));
    const ByteSpan bytes = source.read({buffer.resize_for_overwrite(wanted), wanted}, 0);
    return source.error() ? FileContents{{}, {}, source.error()} : FileContents{bytes, stamp};
}

std::error_code Disk::read_in_parts(const std::string& file, std::uint64_t offset,
                                    FunctionRef<void(ByteSpan)> take) {
    OpenFile source(file);
    if (source.error()) return source.error();
    if (type_in(source.status()) != fs::file_type::regular) return error_in(-EINVAL);
    std::array<std::uint8_t, 65'536> part;
    for (ByteSpan bytes; !(bytes = source.read(part, offset)).empty(); offset += bytes.size())
        take(bytes);
    return source.error();
}

FileStamp Disk::stamp(const std::string& file) {
    Status status{};
    return host_stat(file.c_str(), true, &status) == 0 ? stamp_in(status) : FileStamp{};
}

std::vector<FolderEntry> Disk::list(const std::string& folder, std::size_t max_entries,
                                    std::error_code& error) {
    const int length = host_list(folder.c_str(), max_entries);
    error = error_in(length);
    const std::string text = take_text(length);
    std::vector<FolderEntry> entries;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = text.find('/', start);
        FolderEntry& entry = entries.emplace_back(text.substr(start + 1, end - start - 1));
        if (text[start] == 'f') entry.type = fs::file_type::regular;
        if (text[start] == 'd') entry.type = fs::file_type::directory;
    }
    return entries;
}

FileStatus Disk::status(const fs::path& path) {
    Status status{};
    const int result = host_stat(utf8_of(path).c_str(), true, &status);
    if (result == 0) return {type_in(status)};
    const bool is_absent = result == -ENOENT || result == -ENOTDIR;
    return {is_absent ? fs::file_type::not_found : fs::file_type::none, error_in(result)};
}

bool Disk::is_link(const fs::path& path) {
    Status status{};
    return host_stat(utf8_of(path).c_str(), false, &status) == 0 &&
           type_in(status) == fs::file_type::symlink;
}

bool Disk::is_same_file(const fs::path& a, const fs::path& b) {
    return host_is_same_file(utf8_of(a).c_str(), utf8_of(b).c_str());
}

fs::path Disk::absolute(const fs::path& path) {
    return ask_about(path, absolute_path).lexically_normal();
}

fs::path Disk::real_path(const fs::path& path) {
    const fs::path real = ask_about(path, host::real_path);
    return real.empty() ? absolute(path) : real;
}

fs::path Disk::link_target(const fs::path& link) {
    constexpr int max_links = 40;
    fs::path path = ask_about(link, absolute_path);
    for (int count = 0; !status(path).exists() && is_link(path); ++count) {
        if (count == max_links) return {};
        path = path.parent_path() / ask_about(path, link_text);
    }
    fs::path rest;
    for (; !status(path).exists() && path.has_relative_path(); path = path.parent_path())
        rest = rest.empty() ? path.filename() : path.filename() / rest;
    return rest.empty() ? real_path(path) : (real_path(path) / rest).lexically_normal();
}

std::error_code Disk::create(const fs::path& file, ByteSpan bytes) {
    const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0) return error_in(-errno);
    // The host writes all or fails.
    const std::error_code error =
        error_in(write(descriptor, bytes.data(), bytes.size()) < 0 ? -errno : 0);
    return close(descriptor) != 0 && !error ? error_in(-errno) : error;
}

std::error_code Disk::make_folder(const fs::path& folder) {
    return error_in(folder.empty() ? 0 : host_make_folder(utf8_of(folder).c_str()));
}

std::error_code Disk::back_up(const fs::path& file, const fs::path& backup) {
    return error_in(host_back_up(utf8_of(file).c_str(), utf8_of(backup).c_str()));
}

std::error_code Disk::rename(const fs::path& from, const fs::path& to) {
    return error_in(host_rename(utf8_of(from).c_str(), utf8_of(to).c_str()));
}

std::error_code Disk::touch(const fs::path& file) {
    return error_in(host_touch(utf8_of(file).c_str()));
}

std::error_code Disk::remove(const fs::path& path) {
    return error_in(host_remove(utf8_of(path).c_str(), false));
}

std::error_code Disk::remove_all(const fs::path& path) {
    return error_in(host_remove(utf8_of(path).c_str(), true));
}

std::unique_ptr<FolderLock> Disk::lock(const fs::path& folder) {
    return std::make_unique<HostLock>(folder);
}

fs::path program_file() {
    return path_from_utf8(take_text(host_special_path(host::program_file)));
}

fs::path user_cache_folder() {
    return path_from_utf8(take_text(host_special_path(host::user_cache_folder)));
}

}  // namespace detail

std::string utf8_of(const std::filesystem::path& path) {
    using namespace detail;
    const std::string& text = path.native();
    if (!is_windows || !text.starts_with('/')) return text;
    if (text.starts_with(network_root)) return "//" + text.substr(network_root.size());
    if (!starts_with_drive(std::string_view(text).substr(1))) return text;
    // Without its slash, C: would be that drive's current folder.
    return text.size() == 3 ? text.substr(1) + "/" : text.substr(1);
}

std::filesystem::path path_from_utf8(std::string_view text) {
    using namespace detail;
    if (!is_windows) return text;
    std::string path(text);
    std::ranges::replace(path, '\\', '/');
    if (path.starts_with("//?/UNC/")) path.erase(2, 6);
    if (path.starts_with("//?/")) path.erase(0, 4);
    if (path.starts_with("//")) return path.replace(0, 2, network_root);
    return starts_with_drive(path) ? "/" + path : path;
}

}  // namespace inlay
