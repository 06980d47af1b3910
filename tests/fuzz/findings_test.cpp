#include "support/expect.hpp"
#include "support/files.hpp"
#include "targets.hpp"

namespace inlay::test {
namespace {

TEST(Fuzzing, SeedsAndPastFindingsPass) {
    for (const fuzz::Target* target : fuzz::all_targets) {
        const std::vector<std::string> seeds = target->seeds();
        EXPECT_FALSE(seeds.empty());
        for (const std::string& seed : seeds)
            EXPECT_EQ(target->run(detail::bytes_of(seed)), "") << target->name;
        std::error_code none_yet;
        for (const auto& finding : fs::directory_iterator(INLAY_FINDINGS, none_yet)) {
            if (!finding.path().filename().string().starts_with(target->name)) continue;
            EXPECT_EQ(target->run(read_bytes(finding)), "") << finding.path();
        }
    }
}

}  // namespace
}  // namespace inlay::test
