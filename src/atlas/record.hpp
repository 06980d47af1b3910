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

}  // namespace inlay::detail
