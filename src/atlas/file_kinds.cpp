#include "atlas/file_kinds.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace inlay::detail {
namespace {

constexpr std::array image_extensions = {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".gif"};
constexpr std::array foreign_extensions = {
    ".ase", ".aseprite", ".avif", ".dds", ".exr", ".hdr", ".heic", ".ico",  ".jxl", ".kra",
    ".ktx", ".ktx2",     ".pcx",  ".psd", ".qoi", ".svg", ".tif",  ".tiff", ".xcf"};

}  // namespace

FileKind kind_of(std::string_view file_name) {
    const std::string extension = extension_of(file_name);
    const auto is_among = [&](const auto& extensions) {
        return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
    };
    if (file_name.starts_with("._") || file_name.ends_with('~') || extension == ".bak") {
        return FileKind::clutter;
    }
    if (file_name.starts_with('.')) {
        return is_among(image_extensions) ? FileKind::hidden_image : FileKind::clutter;
    }
    if (is_among(image_extensions)) return FileKind::image;
    return is_among(foreign_extensions) ? FileKind::foreign_image : FileKind::unknown;
}

std::string extension_of(std::string_view file_name) {
    return lower_case(file_name.substr(std::min(file_name.rfind('.'), file_name.size())));
}

}  // namespace inlay::detail
