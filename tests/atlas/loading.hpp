#pragma once

#include <string>
#include <vector>

#include <inlay/atlas.hpp>

#include "support/expect.hpp"
#include "support/libpng.hpp"
#include "support/pictures.hpp"

namespace inlay::test {

class Load : public testing::Test {
protected:
    void add(const Names& files) const {
        for (const std::string& file : files) write_png(folder / file, noise({4, 4}, file.size()));
    }

    Result<std::vector<Sprite>> load(const Names& inputs, const AtlasOptions& options = {}) {
        std::vector<fs::path> paths;
        for (const std::string& input : inputs) paths.push_back(folder / input);
        return load_sprites(paths, options, {.on_warning = [this](std::string_view text) {
                                warnings.append(text) += '\n';
                            }});
    }

    Names names(const Names& inputs, const AtlasOptions& options = {}) {
        const auto sprites = load(inputs, options);
        if (!sprites) return {sprites.error().message};
        Names found;
        for (const Sprite& sprite : *sprites) found.push_back(sprite.name);
        return found;
    }

    TempFolder folder;
    std::string warnings;
};

}  // namespace inlay::test
