#include "atlas/record.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "atlas/faults.hpp"
#include "atlas/names.hpp"
#include "atlas/system.hpp"

namespace inlay::detail {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::string_view extension = ".inlay";
constexpr int record_version = 1;
constexpr std::uint64_t most_bytes = std::uint64_t{256} << 20U;
constexpr int most_levels = 64;

/// Listed files get deleted, so none may lie outside the record's folder.
bool is_plain_file_name(const Json& entry) {
    if (!entry.is_string()) return false;
    const fs::path path = path_of(entry.get_ref<const std::string&>());
    return !path.empty() && path == path.filename() && path != "." && path != ".." &&
           path.native().find(fs::path::value_type{}) == fs::path::string_type::npos;
}

Json parse(ByteSpan text) {
    const auto is_shallow = [](int depth, Json::parse_event_t, Json&) {
        return depth <= most_levels;
    };
    return Json::parse(text.begin(), text.end(), is_shallow, false, true);
}

}  // namespace

std::string record_file_name(std::string_view atlas_name) {
    return std::string(".").append(atlas_name).append(extension);
}

std::optional<std::string_view> atlas_recorded_in(std::string_view file_name) {
    if (!file_name.starts_with('.')) return std::nullopt;
    file_name.remove_prefix(1);
    if (!file_name.ends_with(extension)) return std::nullopt;
    file_name.remove_suffix(extension.size());
    return file_name;
}

std::string record_text(const FileNames& files) {
    return nlohmann::ordered_json{{"version", record_version}, {"files", files}}.dump(2) + "\n";
}

Result<FileNames> read_record(const fs::path& file) {
    const auto fault = [&](ErrorCode code, const char* message) {
        return about(file, {code, message});
    };

    Buffer buffer;
    const FileStart start = read_file(file, 0, buffer);
    if (start.error == std::errc::no_such_file_or_directory) return FileNames{};
    if (start.size > most_bytes) {
        return fault(ErrorCode::limit_exceeded,
                     "is past the limit of 256 MB for a data file; delete it");
    }
    const FileStart whole = read_file(file, most_bytes, buffer);
    if (whole.error) return io_error(file, "read", whole.error);

    Json record = parse(whole.bytes);
    if (!record.is_object()) record = Json::object();
    const Json& version = record["version"];
    if (version.is_number() && version > record_version) {
        return fault(ErrorCode::conflict,
                     "was written by a newer Inlay; upgrade, or delete this file");
    }
    const Json& files = record["files"];
    if (version != record_version || !files.is_array() ||
        !std::ranges::all_of(files, is_plain_file_name)) {
        return fault(ErrorCode::invalid_input,
                     "is damaged, so it is written anew; delete any leftover pages by hand");
    }
    return files.get<FileNames>();
}

Owners owners_in(const fs::path& folder) {
    Owners owners;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        const std::string file_name = text_of(entry->path().filename());
        const std::optional<std::string_view> atlas = atlas_recorded_in(file_name);
        if (!atlas) continue;
        if (const Result<FileNames> files = read_record(entry->path())) {
            for (const std::string& file : *files) owners.emplace(file, *atlas);
        }
    }
    return owners;
}

}  // namespace inlay::detail
