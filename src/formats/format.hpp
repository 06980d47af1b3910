#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <inlay/frame.hpp>

namespace inlay::detail {

struct DataFile {
    /// Relative to the output folder.
    std::string name;
    std::string text;
};

/// What a format can express, and how to write it. The pipeline asks this, never a format's name.
struct FormatSpec {
    bool trims_by_default;
    Alpha default_alpha;
    /// Why the format cannot hold a sprite of this name, if it cannot.
    std::optional<std::string_view> (*objection_to)(std::string_view name);
    std::vector<DataFile> (*describe)(std::span<const Frame> frames, std::span<const Size> pages,
                                      std::string_view atlas_name);
};

/// Null for a value that `Format` does not name.
const FormatSpec* spec_of(Format format);

/// `NAME` for the first page, then `NAME-1`, `NAME-2`, with the extension.
std::string page_file_name(std::string_view atlas_name, std::size_t page,
                           std::string_view extension);

// One file each.
extern const FormatSpec json_format;

}  // namespace inlay::detail
