#pragma once

// What the pipeline needs of the operating system beyond <filesystem>.

#include <cstdint>
#include <filesystem>
#include <system_error>

#include "image/bytes.hpp"

namespace inlay::detail {

struct FileStart {
    ByteSpan bytes;
    /// Of the whole file.
    std::uint64_t size = 0;
    std::error_code error;
};

/// Reads a file into `buffer`, or only its first `most_bytes`.
FileStart read_file(const std::filesystem::path& file, std::uint64_t most_bytes, Buffer& buffer);

/// Creates a file that must not exist yet.
std::error_code write_new_file(const std::filesystem::path& file, ByteSpan bytes);

/// Keeps other runs from publishing to a folder, waiting for its turn. It ends with the process,
/// however that ends. On a file system without locks it does nothing.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    int descriptor_;
};

}  // namespace inlay::detail
