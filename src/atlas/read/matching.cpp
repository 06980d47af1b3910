#include "atlas/read/matching.hpp"

#include <unordered_map>

namespace inlay::detail {

std::vector<const Frame*> match_frames(const std::vector<Sprite>& sprites,
                                       std::span<const Frame> frames, const FormatSpec& format,
                                       bool are_numbered) {
    std::unordered_map<std::string_view, const Frame*> unclaimed;
    for (const Frame& frame : frames) unclaimed.try_emplace(frame.name, &frame);

    const std::vector<SpriteName> names = parse_names(sprites, are_numbered);
    const std::vector<Animation> animations = find_animations(names);
    const Labeller without_nine = [](const SpriteName& name) {
        return bare_name(name).append(name.extension);
    };
    const Labeller without_extension = [](const SpriteName& name) {
        return std::string(name.whole.substr(0, name.whole.size() - name.extension.size()));
    };

    std::vector<const Frame*> matches(sprites.size());
    // Spine's files look like libGDX's, whose label for `a_01` is Spine's for `a_1`.
    for (const Labeller label :
         {whole_name, without_extension, bare_name, format.label, without_nine}) {
        for (std::size_t index = 0; const std::string& name : labels_of(names, animations, label)) {
            const auto frame = matches[index] == nullptr ? unclaimed.find(name) : unclaimed.end();
            if (frame != unclaimed.end()) matches[index] = unclaimed.extract(frame).mapped();
            ++index;
        }
        if (unclaimed.empty()) break;
    }
    return matches;
}

}  // namespace inlay::detail
