#pragma once

// `.NAME.inlay` lists the files of the atlas NAME by their paths from its folder. It is how Inlay
// tells its own files from everyone else's.

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include <inlay/result.hpp>

namespace inlay::detail {

using FileNames = std::set<std::string>;
/// From a file's name to the names of the atlases that list it.
using Owners = std::multimap<std::string, std::string>;

std::string record_file_name(std::string_view atlas_name);

/// Where new files wait to be renamed into place.
std::string staging_folder_name(std::string_view atlas_name);

/// The atlas whose record has this file name, if it is a record's.
std::optional<std::string_view> atlas_recorded_in(std::string_view file_name);

std::string record_text(const FileNames& files);

/// A record that does not exist lists nothing. One that is damaged gives
/// `ErrorCode::invalid_input`.
Result<FileNames> read_record(const std::filesystem::path& file);

/// For each file that a readable record in the folder lists, the name of its atlas.
Owners owners_in(const std::filesystem::path& folder);

/// The names of some files in a folder, and the others that its file system takes for them, as they
/// differ only in case.
class Spellings {
public:
    Spellings(std::filesystem::path folder, const FileNames& names);

    [[nodiscard]] bool include(const std::string& name) const;

private:
    std::filesystem::path folder_;
    std::multimap<std::string, std::string> by_lower_case_;
};

/// Tells which files belong with a data file. They are named by their paths from its folder.
class Siblings {
public:
    explicit Siblings(const std::filesystem::path& data_file);

    /// By its atlas's record. Empty if it has none, as another packer's has not.
    [[nodiscard]] const FileNames& listed() const { return listed_; }
    [[nodiscard]] bool exists(const std::string& name) const;
    /// Without a record, any file does that exists and is no other atlas's.
    [[nodiscard]] bool include(const std::string& name) const;

private:
    std::filesystem::path folder_;
    Owners owners_;
    FileNames listed_;
};

}  // namespace inlay::detail
