#pragma once

#include "io/file_system.hpp"

namespace inlay::detail {

/// disk.cpp has what <filesystem> does alike everywhere, and disk_posix.cpp and disk_windows.cpp
/// each have the rest. disk_node.cpp has all of it for WebAssembly.
class Disk final : public FileSystem {
public:
    FileContents read(const std::string& file, std::uint64_t max_bytes, Buffer& buffer) override;
    std::error_code read_in_parts(const std::string& file, std::uint64_t offset,
                                  FunctionRef<void(ByteSpan)> take) override;
    FileStamp stamp(const std::string& file) override;
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
    void stamp_each(std::span<const std::string* const> files, FileStamp* stamps) override;
#endif
    std::vector<FolderEntry> list(const std::string& folder, std::size_t max_entries,
                                  std::error_code& error) override;

    FileStatus status(const fs::path& path) override;
    bool is_link(const fs::path& path) override;
    bool is_same_file(const fs::path& a, const fs::path& b) override;
    fs::path absolute(const fs::path& path) override;
    fs::path real_path(const fs::path& path) override;
    fs::path link_target(const fs::path& link) override;

    std::error_code create(const fs::path& file, ByteSpan bytes) override;
    std::error_code make_folder(const fs::path& folder) override;
    std::error_code back_up(const fs::path& file, const fs::path& backup) override;
    std::error_code rename(const fs::path& from, const fs::path& to) override;
    std::error_code touch(const fs::path& file) override;
    std::error_code remove(const fs::path& path) override;
    std::error_code remove_all(const fs::path& path) override;

    std::unique_ptr<FolderLock> lock(const fs::path& folder) override;
};

/// It has no state.
FileSystem& disk();

/// The running program's file. Empty if the system cannot say.
fs::path program_file();

/// The folder for all programs' caches. Empty if the user has none.
fs::path user_cache_folder();

}  // namespace inlay::detail
