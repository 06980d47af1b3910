#pragma once

#include <array>
#include <span>
#include <vector>

#include "model/churned_page.hpp"
#include "model/dice.hpp"
#include "model/sizes.hpp"

namespace inlay::lab {

struct ChurnSettings {
    static constexpr Range counts{1, 5000};

    /// How many requests are alive at once.
    int count = 440;
    /// How many of them are replaced in each step.
    int turnover = 2;
    Mix mix = Mix::sprites;
};

/// Sends the same requests, and the same releases, to a `TreePage` and a `ShelfPage`.
class Churn {
public:
    Churn(ChurnSettings initial, Seed seed) : settings(initial), dice_(seed) {}
    Churn(const Churn&) = delete;
    Churn& operator=(const Churn&) = delete;
    ~Churn() = default;

    ChurnSettings settings;

    void step();

    /// The tree, then the shelves.
    [[nodiscard]] std::span<ChurnedPage, 2> pages() { return pages_; }
    /// The sizes of the live requests, by number.
    [[nodiscard]] std::span<const Size> requests() const { return requests_; }

private:
    void request();
    void release_any();

    Dice dice_;
    TreePage tree_{ChurnedPage::options};
    ShelfPage shelves_{ChurnedPage::options};
    std::array<ChurnedPage, 2> pages_{ChurnedPage(tree_), ChurnedPage(shelves_)};
    std::vector<Size> requests_;
};

}  // namespace inlay::lab
