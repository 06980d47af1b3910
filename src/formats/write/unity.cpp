// The `.tpsheet` of TexturePacker's importer for Unity, whose y points up. It has no source sizes:
// a pivot is measured from the trimmed rectangle, and a comment holds the trim for Inlay's reader.

#include <algorithm>

#include <fmt/format.h>

#include "formats/format.hpp"
#include "formats/map_names.hpp"
#include "formats/tpsheet.hpp"
#include "text/escape.hpp"

namespace inlay::detail {
namespace {

std::string unity_label(const SpriteName& name) {
    std::string label = bare_name(name);
    std::ranges::replace(label, '/', '-');
    return label;
}

NameProblem check_unity_label(std::string_view label) {
    if (has_control_characters(label)) return "a .tpsheet cannot hold a control character";
    if (label.starts_with(' ')) return "a .tpsheet cannot hold a space at the start";
    return std::nullopt;
}

std::string tpsheet_name(std::string_view label) {
    std::string name;
    for (const char c : label) {
        const auto escape = std::ranges::find(tpsheet_escapes, c, &TpsheetEscape::plain);
        name += escape != tpsheet_escapes.end() ? escape->encoded : std::string_view(&c, 1);
    }
    return name;
}

/// `corner` is the trimmed rectangle's bottom-left in the source.
std::string tpsheet_mesh(const FrameMesh& mesh, Point corner) {
    std::string text = fmt::format("; {}", mesh.vertices.size());
    for (const auto [x, y] : mesh.vertices)
        text += fmt::format(";{};{}", x - corner.x, corner.y - y);
    text += fmt::format("; {}", mesh.triangles.size());
    for (const auto [a, b, c] : mesh.triangles) text += fmt::format(";{};{};{}", a, b, c);
    return text;
}

std::string tpsheet_sprite(std::string_view label, const Frame& frame, Size page) {
    const auto [x, y, width, height] = frame.rect;
    const Size source = frame.source_size;
    const Point corner = {frame.offset.x, frame.offset.y + height};
    const Vec2 pivot = frame.pivot.value_or(Vec2{0.5F, 0.5F});
    const Insets border = frame.nine_slice ? frame.nine_slice->border : Insets{};
    std::string text;
    if (frame.is_trimmed()) {
        text = fmt::format("# trim {};{};{};{}\n", frame.offset.x, frame.offset.y, source.width,
                           source.height);
    }
    text += fmt::format(
        "{};{};{};{};{}; {};{}; {};{};{};{}", tpsheet_name(label), x, page.height - y - height,
        width, height, decimal(((static_cast<double>(pivot.x) * source.width) - corner.x) / width),
        decimal((corner.y - (static_cast<double>(pivot.y) * source.height)) / height), border.left,
        border.right, border.top, border.bottom);
    return text + (frame.mesh ? tpsheet_mesh(*frame.mesh, corner) : "") + "\n";
}

/// The headers that all pages share. What is disabled is left to Unity's sprite editor.
std::string tpsheet_switches(const AtlasDescription& atlas) {
    const auto enabled_if_any = [&](const auto& test) {
        return std::ranges::any_of(atlas.frames, test) ? "enabled" : "disabled";
    };
    return fmt::format(
        ":pivotpoints={}\n:borders={}\n{}",
        enabled_if_any([](const Frame& frame) { return frame.pivot || frame.is_trimmed(); }),
        enabled_if_any([](const Frame& frame) { return frame.nine_slice.has_value(); }),
        atlas.is_premultiplied ? ":alphahandling=PremultiplyAlpha\n" : "");
}

std::vector<DataFile> unity_files(const AtlasDescription& atlas) {
    const std::string switches = tpsheet_switches(atlas);
    const auto normals = std::ranges::find_if(atlas.maps, is_normal_map);
    std::vector<DataFile> files;
    for (const auto& indices : atlas.frames_by_page()) {
        const std::size_t page = files.size();
        const Size size = atlas.pages[page];
        const std::string image = atlas.naming.image(page);
        std::string text = fmt::format("{}\n:format=40300\n:texture={}\n:size={}x{}\n{}",
                                       tpsheet_signature, image, size.width, size.height, switches);
        if (normals != atlas.maps.end())
            text += fmt::format(":normalmap={}\n", map_page_name(image, *normals));
        text += '\n';
        for (const std::size_t index : indices)
            text += tpsheet_sprite(atlas.labels[index], atlas.frames[index], size);
        files.push_back({atlas.naming.file(page, ".tpsheet"), std::move(text)});
    }
    return files;
}

}  // namespace

constexpr FormatSpec unity_format = {
    .name = "unity",
    .engine = "Unity",
    .extension = ".tpsheet",
    .default_alpha = Alpha::bleed,
    .supports_premultiplied = true,
    .has_pivots = true,
    .has_unlinked_pages = true,
    .premultiplied_caveat = {"Unity's sprite shaders multiply by alpha again, which darkens soft "
                             "edges",
                             "choose another `alpha`, or another shader in the game"},
    .has_meshes = true,
    .meshes_follow_rect = true,
    .label = unity_label,
    .check_label = check_unity_label,
    .write_data_files = unity_files,
};

}  // namespace inlay::detail
