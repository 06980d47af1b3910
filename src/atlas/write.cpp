#include <algorithm>

#include <inlay/atlas.hpp>

#include "atlas/compose.hpp"
#include "atlas/faults.hpp"
#include "atlas/names.hpp"
#include "atlas/publish.hpp"
#include "atlas/reporter.hpp"
#include "core/utf8.hpp"
#include "formats/format.hpp"
#include "image/canvas.hpp"
#include "image/png/writer.hpp"

namespace inlay {
namespace detail {
namespace {

/// An atlas is a plain value, so its owner may have broken it.
bool is_sound(const Atlas& atlas) {
    const auto is_sound_page = [](const Page& page) {
        return check_image_size(page.size.width, page.size.height) &&
               std::ranges::all_of(page.regions,
                                   [&](const Region& region) { return lies_on(region, page); });
    };
    const auto is_sound_frame = [&](const Frame& frame) {
        return frame.page >= 0 && frame.page < std::ssize(atlas.pages) && is_utf8(frame.name);
    };
    return !atlas.pages.empty() && spec_of(atlas.format) != nullptr &&
           std::ranges::all_of(atlas.pages, is_sound_page) &&
           std::ranges::all_of(atlas.frames, is_sound_frame);
}

std::vector<Bytes> encode_pages(const Atlas& atlas, const RunOptions& run) {
    std::vector<Picture> pictures;
    std::size_t bands = 0;
    for (const Page& page : atlas.pages) {
        pictures.push_back(
            {page.size, [composer = Composer(page)](int top, std::span<Rgba> pixels) {
                 composer.draw(top, pixels);
             }});
        bands += band_count(page.size);
    }
    Reporter reporter(run, Stage::encoding, bands);
    return write_pngs(pictures, run.executor, [&] { return reporter.step(); });
}

}  // namespace
}  // namespace detail

Result<void> check_output(const std::filesystem::path& output) {
    using namespace detail;
    const std::string name = text_of(output.filename());
    if (name.empty() || name == "." || name == "..") {
        return about(output, {ErrorCode::invalid_options,
                              "the output lacks a name; give it as DIR/NAME, such as out/atlas"});
    }
    if (!is_utf8(name)) {
        return about(
            output,
            {ErrorCode::invalid_options,
             "the output's name is not UTF-8, so no data file can hold it; choose another"});
    }
    return {};
}

Result<std::vector<std::filesystem::path>> write_atlas(const Atlas& atlas,
                                                       const std::filesystem::path& output,
                                                       const RunOptions& run) {
    using namespace detail;
    if (const Result<void> checked = check_output(output); !checked) return checked.error();
    if (!is_sound(atlas)) {
        return about(
            output,
            {ErrorCode::invalid_input,
             "the atlas is empty, or its parts do not agree; write one as build_atlas returns it"});
    }

    const std::string name = text_of(output.filename());
    const std::vector<Bytes> pages = encode_pages(atlas, run);
    if (is_cancelled(run)) return cancellation();
    std::vector<Size> sizes(atlas.pages.size());
    std::ranges::transform(atlas.pages, sizes.begin(), &Page::size);
    const std::vector<DataFile> data = spec_of(atlas.format)->describe(atlas.frames, sizes, name);

    Publication publication = {
        .folder = output.parent_path(), .atlas_name = name, .files = {}, .frames = atlas.frames};
    for (std::size_t page = 0; page < pages.size(); ++page) {
        publication.files.push_back({page_file_name(name, page, ".png"), pages[page]});
    }
    for (const DataFile& file : data) publication.files.push_back({file.name, bytes_of(file.text)});
    if (const Result<void> published = publish(publication, run); !published)
        return published.error();

    std::vector<std::filesystem::path> written;
    written.reserve(publication.files.size());
    for (const OutputFile& file : publication.files)
        written.push_back(publication.folder / path_of(file.name));
    return written;
}

}  // namespace inlay
