#include <nlohmann/json.hpp>

#include "cli/command.hpp"

namespace inlay::test {
namespace {

using Json = nlohmann::json;

class RectsCommand : public CommandTest {
protected:
    [[nodiscard]] Outcome rects(const std::string& table, const std::string& flags = "") const {
        Launch piped = launch("rects - " + flags);
        piped.input = table;
        return run(piped);
    }

    [[nodiscard]] Json pages(const std::string& table, const std::string& flags = "") const {
        return Json::parse(rects(table, flags).out)["pages"];
    }
};

TEST_F(RectsCommand, PrintsTheLayoutInInputOrderAsPlaced) {
    const Outcome outcome = rects("a,4,2\nb\"<,3,10\n", "--size 10x5 --rotate --strategy flow");
    EXPECT_TRUE(ends_with(outcome, 0, {"2 rectangles", "1 page"}));
    EXPECT_EQ(Json::parse(outcome.out),
              Json::parse(R"({"pages": [{"width": 10, "height": 5}], "rects": [
        {"name": "a", "page": 0, "x": 0, "y": 0, "width": 4, "height": 2, "rotated": false},
        {"name": "b\"<", "page": 0, "x": 0, "y": 2, "width": 10, "height": 3, "rotated": true}]})"));
}

TEST_F(RectsCommand, HasThreeModes) {
    const std::string table = "5000,5000,4\n";
    EXPECT_EQ(pages(table), Json::parse(R"([{"width": 10000, "height": 10000}])"));
    EXPECT_EQ(pages(table, "--strip 7000"), Json::parse(R"([{"width": 7000, "height": 20000}])"));
    EXPECT_EQ(
        pages(table, "--size 10001x6000"),
        Json::parse(R"([{"width": 10001, "height": 6000}, {"width": 10001, "height": 6000}])"));
    EXPECT_EQ(pages("16000000,16000000,4\n"),
              Json::parse(R"([{"width": 32000000, "height": 32000000}])"));
}

TEST_F(RectsCommand, DrawsNamesAsText) {
    write_text(folder / "t.csv", "name,w,h\n<script>&\x01,4,4\n");
    EXPECT_EQ(inlay("rects t.csv --svg pictures/t.svg --quiet").err, "");
    EXPECT_TRUE(mentions(read_text(folder / "pictures/t.svg"),
                         {"<svg", "&lt;script&gt;&amp;\\x01", "</svg>"}));
    EXPECT_TRUE(ends_with(inlay("rects t.csv --svg ./t.csv"), 1, {"table itself"}));
}

TEST_F(RectsCommand, ExplainsFailures) {
    EXPECT_TRUE(ends_with(rects("1,1\n20,5\n", "--strip 10"), 1, {"<stdin>:2", "20x5", "strip"}));
    EXPECT_TRUE(ends_with(rects("1,0\n"), 1, {"<stdin>:1", "zero"}));
    EXPECT_TRUE(ends_with(inlay("rects absent.csv"), 1, {"absent.csv"}));
    EXPECT_TRUE(ends_with(inlay("rects ."), 1, {"folder"}));
    for (const char* flags :
         {"--strip 8 --size 8", "--strip 0", "--strip 9 --max-size 8", "--sort colour"}) {
        EXPECT_TRUE(ends_with(rects("1,1\n", flags), 2)) << flags;
    }
}

}  // namespace
}  // namespace inlay::test
