#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inlay::test {

namespace fs = std::filesystem;
using Bytes = std::vector<std::uint8_t>;
using Names = std::vector<std::string>;

/// A new folder that goes with this object.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    fs::path operator/(const fs::path& below) const { return path_ / below; }

private:
    fs::path path_;
};

Bytes read_bytes(const fs::path& file);
std::string read_text(const fs::path& file);

/// Both create the file's folder.
void write_bytes(const fs::path& file, std::span<const std::uint8_t> bytes);
void write_text(const fs::path& file, std::string_view text);

/// Everything below a folder, by relative path. Folders are listed as empty files.
std::map<std::string, std::string> snapshot(const fs::path& folder);

/// A folder of the optional data set in `INLAY_DATA`, if it is there.
std::optional<fs::path> data_folder(std::string_view name);

}  // namespace inlay::test
