// The pairs of the benchmark's scenes, against counts and checksums made by other implementations.

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "boxes/players.hpp"
#include "spatial/both_indexes.hpp"

namespace inlay::test {
namespace {

struct Reference {
    scenes::Kind kind;
    int count;
    std::size_t pairs_at_0;
    std::uint64_t checksum_at_0;
    std::size_t pairs_at_10;
    std::uint64_t checksum_at_10;
};

constexpr std::array<Reference, 20> references{{
    {scenes::Kind::uniform, 1'000, 200, 0xD621A521594BD271, 189, 0x20F4F4A51D1D0142},
    {scenes::Kind::uniform, 10'000, 2296, 0xD2A93D05B1E67BFE, 2238, 0x69742E82F0485597},
    {scenes::Kind::uniform, 100'000, 22173, 0x0EF940D7B2411BFC, 21915, 0x0B8FFD098AD2D8FA},
    {scenes::Kind::uniform, 1'000'000, 222316, 0x8E92B615F85E7B69, 223226, 0x6D877C8ECC232714},
    {scenes::Kind::clustered, 1'000, 2377, 0xC494F251EECCFBBB, 2086, 0xA0DA28A1A2FDD86A},
    {scenes::Kind::clustered, 10'000, 25390, 0xB3E67A5230C07EC4, 25139, 0xB4019F85A1EF17F9},
    {scenes::Kind::clustered, 100'000, 254952, 0xE823994AECBFEDED, 255258, 0xBACFB8EC9B698F7F},
    {scenes::Kind::clustered, 1'000'000, 2540654, 0x40D40DD1207ABA10, 2541295, 0x79486C508424BA89},
    {scenes::Kind::mixed, 1'000, 1224, 0x272544260B681EC1, 1193, 0xA091C6F9390B6837},
    {scenes::Kind::mixed, 10'000, 11622, 0x537DFA40F080760A, 11668, 0xF556E8D2BE79DC76},
    {scenes::Kind::mixed, 100'000, 115621, 0x938136BE3479773F, 116071, 0xFAD5B8B777528B92},
    {scenes::Kind::mixed, 1'000'000, 1155696, 0xBA2D5B91CA7C724C, 1155838, 0x35806E820E074722},
    {scenes::Kind::scenery, 1'000, 27, 0x4377C71085FBD231, 28, 0xF95E3DA4DEE202AA},
    {scenes::Kind::scenery, 10'000, 208, 0x4C4459DE1AE14166, 213, 0x8F78F0843E4B4B83},
    {scenes::Kind::scenery, 100'000, 2169, 0xD90F2D9CB221DFC9, 2223, 0x9B2A874A7F0B84BD},
    {scenes::Kind::scenery, 1'000'000, 21508, 0xA8601E21502C428C, 21713, 0xD9EFC4991E75FB99},
    {scenes::Kind::line, 1'000, 3564, 0x474605335400BDD4, 3308, 0x952B96BAFD8C7CAF},
    {scenes::Kind::line, 10'000, 35384, 0x59B3C5DF310A754D, 34856, 0xE71E67B086B9DDC2},
    {scenes::Kind::line, 100'000, 355056, 0x51A178482568E38E, 355920, 0xC9F1DA9E6436AD93},
    {scenes::Kind::line, 1'000'000, 3565344, 0xD6A04E0284117137, 3562480, 0xE7DA3B3AA7E2E8FB},
}};

template <class Index>
void expect_reference(const scenes::BoxScene& scene, const Reference& reference) {
    scenes::Player<Index> player(scene, options_for<Index>(scene.bounds));
    std::vector<Pair> pairs;
    player.play(0, pairs);
    EXPECT_EQ(pairs.size(), reference.pairs_at_0);
    EXPECT_EQ(scenes::checksum(pairs), reference.checksum_at_0);

    Workers workers(2);
    player.play(10, pairs, &workers);
    EXPECT_EQ(pairs.size(), reference.pairs_at_10);
    EXPECT_EQ(scenes::checksum(pairs), reference.checksum_at_10);
}

class ReferenceScenes : public testing::TestWithParam<Reference> {};

TEST_P(ReferenceScenes, BothIndexesFindItsPairs) {
    const auto scene = scenes::make_scene(GetParam().kind, GetParam().count);
    expect_reference<SpatialHash>(scene, GetParam());
    expect_reference<Quadtree>(scene, GetParam());
}

INSTANTIATE_TEST_SUITE_P(Spatial, ReferenceScenes, testing::ValuesIn(references),
                         [](const auto& test) {
                             return std::string(name(test.param.kind)) +
                                    std::to_string(test.param.count);
                         });

}  // namespace
}  // namespace inlay::test
