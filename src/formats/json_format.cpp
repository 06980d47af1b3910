// TexturePacker's JSON hash: a file for each page, and a line for each frame so that diffs are
// small.

#include <fmt/compile.h>

#include "formats/format.hpp"
#include "formats/json_text.hpp"

namespace inlay::detail {
namespace {

std::optional<std::string_view> objection_to(std::string_view name) {
    if (name == "__BASE" || name == "__proto__" || name == "hasOwnProperty") {
        return "JavaScript loaders reserve this name";
    }
    return std::nullopt;
}

void append_frame(fmt::memory_buffer& text, const Frame& frame) {
    const Size size = frame.rotated ? frame.rect.size().transposed() : frame.rect.size();
    fmt::format_to(fmt::appender(text),
                   FMT_COMPILE(R"(    {}: {{"frame": {{"x": {}, "y": {}, "w": {}, "h": {}}}, )"
                               R"("rotated": {}, "trimmed": {}, )"
                               R"("spriteSourceSize": {{"x": {}, "y": {}, "w": {}, "h": {}}}, )"
                               R"("sourceSize": {{"w": {}, "h": {}}}}})"),
                   json_string(frame.name), frame.rect.x, frame.rect.y, size.width, size.height,
                   frame.rotated, size != frame.source_size, frame.offset.x, frame.offset.y,
                   size.width, size.height, frame.source_size.width, frame.source_size.height);
}

/// Every page lists all the others, since loaders follow the links only one level deep. Where that
/// would grow quadratic, only the first does, and the rest list the first.
std::string other_pages(std::span<const std::string> quoted_files, std::size_t page) {
    constexpr std::size_t most_fully_linked = 256;
    if (page > 0 && quoted_files.size() > most_fully_linked) quoted_files = quoted_files.first(1);
    std::string list;
    for (std::size_t other = 0; other < quoted_files.size(); ++other) {
        if (other != page) list.append(list.empty() ? "" : ", ").append(quoted_files[other]);
    }
    return list.empty() ? list : fmt::format(",\n    \"related_multi_packs\": [{}]", list);
}

std::vector<DataFile> describe(std::span<const Frame> frames, std::span<const Size> pages,
                               std::string_view atlas_name) {
    std::vector<fmt::memory_buffer> lines(pages.size());
    for (const Frame& frame : frames) {
        fmt::memory_buffer& text = lines[static_cast<std::size_t>(frame.page)];
        if (text.size() > 0) text.append(std::string_view(",\n"));
        append_frame(text, frame);
    }

    std::vector<DataFile> files;
    std::vector<std::string> quoted_files;
    for (std::size_t page = 0; page < pages.size(); ++page) {
        files.push_back({page_file_name(atlas_name, page, ".json"), {}});
        quoted_files.push_back(json_string(files.back().name));
    }
    for (std::size_t page = 0; page < pages.size(); ++page) {
        const Size size = pages[page];
        files[page].text = fmt::format(
            R"({{
  "frames": {{
{}
  }},
  "meta": {{
    "app": "Inlay",
    "version": "1.0",
    "image": {},
    "format": "RGBA8888",
    "size": {{"w": {}, "h": {}}},
    "scale": "1"{}
  }}
}}
)",
            std::string_view(lines[page].data(), lines[page].size()),
            json_string(page_file_name(atlas_name, page, ".png")), size.width, size.height,
            other_pages(quoted_files, page));
    }
    return files;
}

}  // namespace

const FormatSpec json_format = {
    .trims_by_default = true,
    .default_alpha = Alpha::clear,
    .objection_to = objection_to,
    .describe = describe,
};

}  // namespace inlay::detail
