#include "atlas/read/matching.hpp"

#include <unordered_map>

namespace inlay::detail {

namespace {

/// A name without its extension, or the zeros that pad its number.
std::string unpadded_name(const SpriteName& name) {
    std::string label = bare_name(name);
    if (name.digits.empty()) return label;
    return label.erase(static_cast<std::size_t>(name.digits.data() - name.stem.data()),
                       name.digits.size() - without_leading_zeros(name.digits).size());
}

}  // namespace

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
        if (unclaimed.empty()) return matches;
    }

    // How far Starling's numbers are padded depends on the other frames, which may have changed.
    std::unordered_map<std::string, const Frame*> unpadded;
    for (const Frame& frame : frames) {
        if (unclaimed.contains(frame.name))
            unpadded.try_emplace(unpadded_name(parse_name(frame.name, false, are_numbered)),
                                 &frame);
    }
    for (std::size_t index = 0; index < matches.size(); ++index) {
        if (matches[index] != nullptr) continue;
        if (const auto frame = unpadded.extract(unpadded_name(names[index])))
            matches[index] = frame.mapped();
    }
    return matches;
}

}  // namespace inlay::detail
