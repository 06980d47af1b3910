// strace kills a build as it enters each call that changes the disk.

#include <csignal>

#include "cli/command.hpp"
#include "support/libpng.hpp"
#include "support/pictures.hpp"

namespace inlay::test {
namespace {

using Files = std::map<std::string, std::string>;

class KilledBuild : public CommandTest {
protected:
    /// The two have different pages, and each has files that the other lacks.
    KilledBuild() {
        for (const char* name :
             {"old/a.png", "old/b.png", "old/gone/c.png", "new/a.png", "new/added/d.png"})
            write_png(folder / name, noise({8, 8}, name[0] + name[4]));
    }

    static std::string pack(const std::string& input) {
        return "pack " + input + " -o out/a --format godot --max-size 8 --threads 1";
    }

    [[nodiscard]] Files built(const std::string& input) const {
        EXPECT_TRUE(ends_with(inlay(pack(input)), 0));
        return snapshot(folder / "out");
    }

    /// Returns false if the build makes fewer such calls.
    [[nodiscard]] bool kill_at(const std::string& call, int count) const {
        Launch traced = launch(pack("new"));
        traced.arguments.insert(traced.arguments.begin(),
                                {"strace", "-qq", "-e", "trace=" + call, "-e",
                                 "inject=" + call + ":signal=KILL:when=" + std::to_string(count)});
        return run(traced).status == 128 + SIGKILL;
    }

    static bool has(const Files& files, const Files::value_type& file) {
        return files.contains(file.first) && files.at(file.first) == file.second;
    }
};

TEST_F(KilledBuild, LeavesWholeFilesAndTheNextRunRecovers) {
    if (run({.arguments = {"strace", "-qq", "-e", "trace=none", "true"}}).status != 0)
        GTEST_SKIP() << "strace cannot run here";
    const Files after = built("new");
    const Files before = built("old");
    int kills = 0;
    for (const char* call : {"/^mkdir", "write", "/^link", "/^rename", "/^unlink", "?rmdir"}) {
        for (int count = 1; kill_at(call, count); ++count, ++kills) {
            for (const auto& file : snapshot(folder / "out")) {
                const bool is_bookkeeping = file.first.starts_with(".a.inlay");
                EXPECT_TRUE(is_bookkeeping || has(before, file) || has(after, file))
                    << call << count << file.first;
            }
            // Whether the next run goes on or goes back.
            if (count % 2 == 0) {
                ASSERT_EQ(built("new"), after) << call << count;
            }
            ASSERT_EQ(built("old"), before) << call << count;
        }
        ASSERT_EQ(built("old"), before);
    }
    EXPECT_GT(kills, 20);
}

}  // namespace
}  // namespace inlay::test
