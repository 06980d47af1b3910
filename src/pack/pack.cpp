#include <algorithm>
#include <array>
#include <string>

#include <inlay/pack.hpp>

#include "core/text.hpp"
#include "pack/page_rules.hpp"
#include "pack/strategy.hpp"

namespace inlay {
namespace {

using detail::PageRules;

/// In the order of `Strategy`.
constexpr std::array<detail::StrategyFunction, 1> strategies = {
    detail::pack_by_search,
};

Result<void> check_sizes(std::span<const Size> sizes, const PageRules& rules) {
    if (sizes.size() > max_rect_count) {
        return Error{ErrorCode::limit_exceeded,
                     std::to_string(sizes.size()) + " rectangles are more than the limit of " +
                         std::to_string(max_rect_count) + "; pack them in several jobs"};
    }
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const Size size = sizes[index];
        const auto fault = [&](ErrorCode code, const std::string& what) {
            return Error{code, "rectangle " + std::to_string(index) + " (" + detail::to_text(size) +
                                   ") " + what};
        };
        if (size.width < 1 || size.height < 1) {
            return fault(ErrorCode::invalid_input, "is empty; make both sides at least 1");
        }
        if (!size.fits_in({max_rect_side, max_rect_side})) {
            return fault(ErrorCode::limit_exceeded, "has a side past the limit of " +
                                                        std::to_string(max_rect_side) +
                                                        "; use a coarser unit");
        }
        if (!rules.holds(size)) return fault(ErrorCode::too_large, rules.explain_misfit(size));
    }
    return {};
}

/// Turns cells in rooms into rectangles on pages, each page as small as the rules allow.
Layout to_layout(std::vector<Placement> placements, const PageRules& rules) {
    std::vector<Size> pages;
    for (Placement& placement : placements) {
        const auto page = static_cast<std::size_t>(placement.page);
        if (page >= pages.size()) pages.resize(page + 1);
        pages[page] = {std::max(pages[page].width, placement.rect.right()),
                       std::max(pages[page].height, placement.rect.bottom())};
        placement.rect = rules.rect_in(placement.rect);
    }
    for (Size& page : pages) page = rules.page_around(page);
    return {std::move(pages), std::move(placements)};
}

}  // namespace

Result<Layout> pack(std::span<const Size> sizes, const PackOptions& options, Executor* executor) {
    const Result<PageRules> rules = PageRules::from(options);
    if (!rules) return rules.error();
    const auto strategy = static_cast<std::size_t>(options.strategy);
    if (strategy >= strategies.size() || options.effort < Effort::fast ||
        options.effort > Effort::max) {
        return Error{ErrorCode::invalid_options,
                     "the strategy or the effort is unknown; use a value named in pack.hpp"};
    }
    if (const Result<void> checked = check_sizes(sizes, *rules); !checked) return checked.error();
    if (sizes.empty()) return Layout{};

    std::vector<Size> cells(sizes.size());
    std::ranges::transform(sizes, cells.begin(), [&](Size size) { return rules->cell_of(size); });
    return to_layout(strategies[strategy]({cells, *rules, options, executor}), *rules);
}

}  // namespace inlay
