// The page itself is in report_page/ and viewer/. This gives it its data, as JSON, which its
// script puts into the document only as text.

#include "atlas/output/report.hpp"

#include <array>

#include <fmt/format.h>

#include "atlas/output/page_encoders.hpp"
#include "atlas/output/plan_json.hpp"
#include "atlas/output/preview.hpp"
#include "formats/format.hpp"
#include "text/base64.hpp"
#include "text/escape.hpp"

namespace inlay::detail {
namespace {

/// In parts, as compilers limit the length of a literal.
constexpr std::array report_page_parts = {
#include "report_page.inc"
};

/// A data URL of the page as it looks in the game, as a JSON string.
std::string picture_json(ByteSpan file, const Plan& plan, const ImageEncoder& encoder) {
    const Bytes preview = make_preview(file, plan, encoder);
    return fmt::format(R"("data:{};base64,{}")",
                       (preview.empty() ? encoder : png_encoder).media_type,
                       base64(preview.empty() ? file : ByteSpan(preview)));
}

}  // namespace

std::string make_report(const Plan& plan, const SpriteSet& sprites,
                        std::span<const EncodedPage> encoded, const AtlasFiles& atlas,
                        const JobSettings& settings) {
    std::vector<std::string> pictures;
    pictures.reserve(plan.pages.size());
    for (const OutputFile& file : std::span(atlas.files).first(plan.pages.size()))
        pictures.push_back(picture_json(file.bytes, plan, settings.encoder));
    const std::string data = fmt::format(
        R"({{"name":{},"format":{},"plan":{},"pictures":[{}]}})",
        json_string(utf8_of(settings.job.output.filename())), json_string(settings.format.name),
        plan_json(plan, sprites, encoded, atlas.files, false), joined(pictures, ",\n"));

    std::string page;
    for (const char* part : report_page_parts) page += part;
    constexpr std::string_view slot = "{{data}}";
    page.replace(page.find(slot), slot.size(), data);
    return page;
}

}  // namespace inlay::detail
