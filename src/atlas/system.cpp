#include "atlas/system.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace inlay::detail {
namespace {

std::error_code last_error() {
    // A full quota is mended as a full disk is.
    return {errno == EDQUOT ? ENOSPC : errno, std::generic_category()};
}

/// Repeats `transfer(bytes_done)` until all are done or it makes no headway. Negative on error.
template <class Transfer>
ssize_t transfer_all(std::size_t size, const Transfer& transfer) {
    std::size_t done = 0;
    while (done < size) {
        const ssize_t count = transfer(done);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return -1;
        if (count > 0) done += static_cast<std::size_t>(count);
    }
    return static_cast<ssize_t>(done);
}

FileStart read_open_file(int descriptor, std::uint64_t most_bytes, Buffer& buffer) {
    struct stat status{};
    if (fstat(descriptor, &status) != 0) return {{}, 0, last_error()};
    const auto size = static_cast<std::uint64_t>(status.st_size);
    const auto wanted = static_cast<std::size_t>(std::min(size, most_bytes));
    std::uint8_t* bytes = buffer.make_room(wanted);
    const ssize_t got = transfer_all(
        wanted, [&](std::size_t done) { return read(descriptor, bytes + done, wanted - done); });
    if (got < 0) return {{}, 0, last_error()};
    return {{bytes, static_cast<std::size_t>(got)}, size, {}};
}

}  // namespace

FileStart read_file(const std::filesystem::path& file, std::uint64_t most_bytes, Buffer& buffer) {
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return {{}, 0, last_error()};
    const FileStart start = read_open_file(descriptor, most_bytes, buffer);
    close(descriptor);
    return start;
}

std::error_code write_new_file(const std::filesystem::path& file, ByteSpan bytes) {
    const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) return last_error();
    const ssize_t written = transfer_all(bytes.size(), [&](std::size_t done) {
        return write(descriptor, bytes.data() + done, bytes.size() - done);
    });
    std::error_code error;
    if (written < std::ssize(bytes)) {
        error = written < 0 ? last_error() : std::make_error_code(std::errc::no_space_on_device);
    }
    // Network file systems report a full disk only now.
    if (close(descriptor) != 0 && !error) error = last_error();
    return error;
}

FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
}

FolderLock::~FolderLock() {
    if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace inlay::detail
