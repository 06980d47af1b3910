// The `.tpsheet` of TexturePacker's importer for Unity.

#include <algorithm>

#include "formats/read/readers.hpp"
#include "formats/read/scanner.hpp"
#include "formats/tpsheet.hpp"

namespace inlay::detail {
namespace {

std::string tpsheet_label(std::string_view text) {
    std::string decoded;
    for (; !text.empty(); text.remove_prefix(1)) {
        const auto escaped = std::ranges::find_if(
            tpsheet_escapes, [&](TpsheetEscape each) { return text.starts_with(each.encoded); });
        if (escaped == tpsheet_escapes.end()) {
            decoded += text.front();
        } else {
            decoded += escaped->plain;
            text.remove_prefix(2);
        }
    }
    return decoded;
}

/// The numbers of a line, which have semicolons between them.
class TpsheetFields {
public:
    explicit TpsheetFields(Scanner& line) : line_(line) {}

    bool has_more() { return !next().is_at_end(); }
    int pixels() { return next().pixels(); }
    double coordinate() { return next().coordinate(); }

private:
    Scanner& next() {
        line_.take(";");
        return line_;
    }

    Scanner& line_;
};

class TpsheetReader {
public:
    ParsedDataFile read(std::string_view text) && {
        is_by_inlay_ = text.starts_with(tpsheet_signature);
        for (Scanner file(text); !file.is_at_end();) {
            Scanner line = file.scanner_until("\n");
            if (line.take("#")) {
                if (is_by_inlay_ && line.take("trim ")) trim_ = line;
            } else if (line.take(":")) {
                read_header(line);
            } else {
                if (page().size.area() == 0) line.fail("\":size=\" must come before the sprites");
                const std::string name = tpsheet_label(line.until(";"));
                read_entry(atlas_, name, [&] { add_frame(atlas_, read_sprite(name, line)); });
                trim_.reset();
            }
        }
        return std::move(atlas_);
    }

private:
    PageFile& page() { return atlas_.pages.front(); }

    void read_header(Scanner& line) {
        if (line.take("texture=")) {
            page().image = line.until("\n");
        } else if (line.take("size=")) {
            page().size.width = line.pixels();
            line.expect("x");
            page().size.height = line.pixels();
        } else if (line.take("pivotpoints=")) {
            has_pivots_ = line.take("enabled");
        } else if (line.take("borders=")) {
            has_borders_ = line.take("enabled");
        } else if (line.take("alphahandling=")) {
            atlas_.is_premultiplied = line.take("PremultiplyAlpha");
        }
    }

    StoredFrame read_sprite(const std::string& name, Scanner& line) {
        TpsheetFields fields(line);
        StoredFrame frame;
        frame.name = name;
        frame.rect = {fields.pixels(), fields.pixels(), fields.pixels(), fields.pixels()};
        frame.rect.y = page().size.height - frame.rect.bottom();
        frame.source_size = frame.rect.size();
        frame.may_be_cropped = !is_by_inlay_;
        if (trim_) {
            TpsheetFields trim(*trim_);
            frame.offset = {trim.pixels(), trim.pixels()};
            frame.source_size = {trim.pixels(), trim.pixels()};
        }

        // Pivots and vertices count up from here, the trimmed rectangle's bottom-left corner.
        const double left = frame.offset.x;
        const double bottom = frame.offset.y + frame.rect.height;
        const double x = left + (fields.coordinate() * frame.rect.width);
        const double y = bottom - (fields.coordinate() * frame.rect.height);
        if (has_pivots_) frame.pivot = as_pivot({x, y}, frame.source_size);
        if (fields.has_more()) read_borders(fields, frame);
        if (!fields.has_more()) return frame;

        MeshInRect mesh;
        for (int count = fields.pixels(); count > 0; --count)
            mesh.add_vertex({left + fields.coordinate(), bottom - fields.coordinate()});
        for (int count = 3 * fields.pixels(); count > 0; --count) mesh.add_index(fields.pixels());
        if (!mesh.give_to(frame)) line.fail(bad_mesh_cause);
        return frame;
    }

    void read_borders(TpsheetFields& fields, StoredFrame& frame) const {
        Insets border;
        for (int* side : {&border.left, &border.right, &border.top, &border.bottom})
            *side = fields.pixels();
        if (has_borders_ && border != Insets{}) frame.nine_slice = NineSlice{border};
    }

    ParsedDataFile atlas_ = {.format = Format::unity, .pages = {PageFile{}}};
    bool is_by_inlay_ = false;
    bool has_pivots_ = true;
    bool has_borders_ = false;
    /// The numbers in Inlay's comment on the next sprite.
    std::optional<Scanner> trim_;
};

}  // namespace

ParsedDataFile read_unity_atlas(std::string_view text) {
    return TpsheetReader().read(text);
}

}  // namespace inlay::detail
