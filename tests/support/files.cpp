#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace inlay::test {

TempFolder::TempFolder() {
    std::random_device random;
    do {
        path_ = fs::temp_directory_path() / ("inlay-" + std::to_string(random()));
    } while (!fs::create_directory(path_));
    // Tests of permissions look in as another user.
    fs::permissions(path_, fs::perms::others_exec | fs::perms::group_exec, fs::perm_options::add);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string read_text(const fs::path& file) {
    const std::ifstream stream(file, std::ios::binary);
    if (!stream) throw std::runtime_error("cannot read " + file.string());
    std::ostringstream text;
    text << stream.rdbuf();
    return text.str();
}

Bytes read_bytes(const fs::path& file) {
    const std::string text = read_text(file);
    return {text.begin(), text.end()};
}

void write_text(const fs::path& file, std::string_view text) {
    fs::create_directories(file.parent_path());
    std::ofstream stream(file, std::ios::binary);
    if (!(stream << text).flush()) throw std::runtime_error("cannot write " + file.string());
}

void write_bytes(const fs::path& file, std::span<const std::uint8_t> bytes) {
    write_text(file, std::string(bytes.begin(), bytes.end()));
}

std::map<std::string, std::string> snapshot(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        files[entry.path().lexically_relative(folder).generic_string()] =
            entry.is_regular_file() ? read_text(entry) : "";
    }
    return files;
}

std::optional<fs::path> data_folder(std::string_view name) {
    const char* chosen = std::getenv("INLAY_DATA");
    const fs::path folder = fs::path(chosen != nullptr ? chosen : INLAY_DEFAULT_DATA) / name;
    return fs::is_directory(folder) ? std::optional(folder) : std::nullopt;
}

}  // namespace inlay::test
