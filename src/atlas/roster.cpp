#include "atlas/roster.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "atlas/names.hpp"
#include "core/utf8.hpp"

namespace inlay::detail {
namespace {

std::string collision_with(const Sprite& other) {
    if (other.file.empty()) return "another sprite has the same name; rename one";
    return fmt::format("its name \"{}\" is also that of {}; rename one, or use --prefix-folder",
                       printable(other.name), printable(text_of(other.file)));
}

}  // namespace

void sort_by_name(std::vector<Sprite>& sprites) {
    if (std::ranges::is_sorted(sprites, natural_less, &Sprite::name)) return;
    std::ranges::stable_sort(sprites, natural_less, &Sprite::name);
}

void check_names(std::span<const Sprite> sprites, const FormatSpec& format, Faults& faults) {
    for (const Sprite* previous = nullptr; const Sprite& sprite : sprites) {
        const auto refuse = [&](std::string why) {
            faults.add(about(sprite, {ErrorCode::invalid_input, std::move(why)}));
        };
        if (sprite.name.empty()) {
            refuse("the name is empty; give it one");
        } else if (!is_utf8(sprite.name)) {
            refuse("the name is not UTF-8, so no data file can hold it; rename it");
        } else if (const auto objection = format.objection_to(sprite.name)) {
            refuse(fmt::format("{}; rename it", *objection));
        } else if (previous != nullptr && previous->name == sprite.name) {
            refuse(collision_with(*previous));
        }
        previous = &sprite;
    }
}

}  // namespace inlay::detail
