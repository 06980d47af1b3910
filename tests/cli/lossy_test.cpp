// What the command says of lossy pages.

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "support/libpng.hpp"
#include "support/pictures.hpp"

namespace inlay::test {
namespace {

class LossyCommand : public CommandTest {
protected:
    LossyCommand() {
        write_png(folder / "art/flat.png", Image({16, 16}, red));
        write_png(folder / "art/noisy.png", noise({30, 30}, 1));
    }
};

TEST_F(LossyCommand, TheSummaryAndJsonGiveEachPagesFigures) {
    const std::string line = "pack art -o out/a --image-format dds --compression bc3 --size 64";
    EXPECT_TRUE(
        ends_with(inlay(line), 0,
                  {"out/a.dds  64x64  4.2 kB on disk, 4.1 kB on the graphics card\n    PSNR ",
                   "worst sprite noisy.png"}));
    const nlohmann::json page = nlohmann::json::parse(inlay(line + " --json").out)["pages"][0];
    EXPECT_EQ(page["bytes"], fs::file_size(folder / "out/a.dds"));
    EXPECT_EQ(page["gpu_bytes"], 64 * 64);
    EXPECT_EQ(page["worst_sprite"], "noisy.png");
    EXPECT_GT(page["psnr"], page["worst_sprite_psnr"]);

    const Outcome lossless = inlay("pack art -o out/a --size 64 --json");
    EXPECT_TRUE(mentions(lossless.out, {R"("pages": [{"width": 64, "height": 64}])"}));
}

TEST_F(LossyCommand, VerifyLimitsTheLossOnlyWhenAsked) {
    write_text(folder / "inlay.toml",
               "version = 1\n[[atlas]]\ninputs = ['art']\noutput = 'out/a'\n"
               "image-format = 'webp-lossy'\nquality = 50\n");
    ASSERT_TRUE(ends_with(inlay("build"), 0));
    for (const std::string line : {"verify out/a.json --against art", "verify inlay.toml"}) {
        EXPECT_TRUE(ends_with(inlay(line), 0, {"2 sprites verified in name and geometry", "PSNR"}));
        EXPECT_TRUE(ends_with(inlay(line + " --tolerance 0"), 1, {"noisy.png", "raise"}));
        EXPECT_TRUE(ends_with(inlay(line + " --tolerance 255"), 0, {"2 sprites verified\n  PSNR"}));
    }
}

TEST_F(LossyCommand, AnExtensionIsDroppedOnlyForItsOwnTypeOfPage) {
    ASSERT_TRUE(ends_with(inlay("pack art -o a.dds --image-format dds"), 0));
    ASSERT_TRUE(ends_with(inlay("pack art --image-format dds -o b.dds"), 0));
    ASSERT_TRUE(ends_with(inlay("pack art -o c.jpg"), 0));
    for (const char* page : {"a.dds", "b.dds", "c.jpg.png"})
        EXPECT_TRUE(fs::exists(folder / page)) << page;
}

TEST_F(LossyCommand, TheReportShowsATextureAsAPicture) {
    ASSERT_TRUE(ends_with(inlay("pack art -o a --image-format dds --flip-y --report a.html"), 0));
    EXPECT_TRUE(mentions(read_text(folder / "a.html"),
                         {"data:image/png;base64,iVBOR", R"("worstSprite":{"name":"noisy.png")"}));
}

}  // namespace
}  // namespace inlay::test
