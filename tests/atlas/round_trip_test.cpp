#include <algorithm>

#include <inlay/atlas.hpp>

#include "support/atlas_judge.hpp"
#include "support/expect.hpp"
#include "support/libpng.hpp"
#include "support/pictures.hpp"

namespace inlay::test {
namespace {

/// With margins, holes, colour under clear pixels, duplicates and blanks.
Image random_sprite(detail::Random& random) {
    detail::Random look(random.below(30));
    Image content = noise({look.between(1, 40), look.between(1, 40)}, look.next());
    const int one_hole_in = look.between(1, 5);
    for (Rgba& pixel : content.pixels()) pixel.a = look.one_in(one_hole_in) ? 0 : pixel.a;
    const Point offset = {random.below(6), random.below(6)};
    const Size canvas = {content.size().width + offset.x + random.below(6),
                         content.size().height + offset.y + random.below(6)};
    return on_canvas(content, canvas, offset, {random_byte(random), 0, 0, 0});
}

AtlasOptions random_options(detail::Random& random) {
    return {.max_size = {random.between(64, 200), random.between(64, 200)},
            .padding = random.below(4),
            .border = random.below(3),
            .rotate = random.one_in(2),
            .pot = random.one_in(4),
            .square = random.one_in(4),
            .effort = Effort::fast,
            .trim = !random.one_in(4),
            .dedupe = !random.one_in(4),
            .extrude = random.below(3),
            .alpha = static_cast<Alpha>(random.below(3))};
}

TEST(RoundTrip, EverySpriteComesBackFromDisk) {
    Workers workers(3);
    for (std::uint64_t seed = 0; seed < rounds(60U); ++seed) {
        SCOPED_TRACE(seed);
        detail::Random random(seed);
        const TempFolder folder;
        NamedImages sources;
        std::vector<Sprite> in_memory;
        for (int index = random.between(1, 30); index > 0; --index) {
            const std::string name =
                (index % 3 == 0 ? "sub/" : "") + std::to_string(index) + ".png";
            const Image& image = sources[name] = random_sprite(random);
            write_png(folder / "in" / name, image);
            in_memory.push_back({name, image});
        }

        const AtlasOptions options = random_options(random);
        const RunOptions run = {.executor = &workers};
        const Atlas atlas =
            build_atlas(load_sprites({folder / "in"}, options, run).value(), options, run).value();
        ASSERT_TRUE(succeeds(write_atlas(atlas, folder / "out/a", run)));
        const LoadedAtlas loaded = load_atlas(folder / "out");
        EXPECT_EQ(differences(loaded.sprites, sources), std::vector<std::string>{});
        EXPECT_DOUBLE_EQ(loaded.occupancy, atlas.occupancy());

        // In another order, untrimmed and on one thread, the bytes are the same.
        ASSERT_TRUE(
            succeeds(write_atlas(build_atlas(in_memory, options).value(), folder / "again/a")));
        EXPECT_TRUE(snapshot(folder / "again") == snapshot(folder / "out"));
    }
}

TEST(RoundTrip, ThePageOnDiskIsThePageRendered) {
    const TempFolder folder;
    const Atlas atlas =
        build_atlas({{"a", noise({700, 300}, 1)}, {"b", noise({290, 650}, 2)}},
                    {.padding = 3, .rotate = true, .extrude = 2, .alpha = Alpha::bleed})
            .value();
    ASSERT_TRUE(succeeds(write_atlas(atlas, folder / "a")));
    EXPECT_TRUE(libpng_decode(read_bytes(folder / "a.png")) == atlas.pages.at(0).render());
}

}  // namespace
}  // namespace inlay::test
