#include "atlas/build.hpp"

#include <map>
#include <numeric>

#include "atlas/alpha.hpp"
#include "atlas/faults.hpp"
#include "atlas/hashing.hpp"
#include "atlas/merge.hpp"
#include "atlas/prepare.hpp"
#include "atlas/reporter.hpp"
#include "atlas/roster.hpp"
#include "core/parallel.hpp"

namespace inlay {
namespace detail {
namespace {

/// Does the alpha mode, and finds the duplicates. Bleeding is slow, so only originals get it.
std::vector<std::size_t> finish_pixels(Draft& draft, const Settings& settings, Executor* executor) {
    std::vector<Sprite>& sprites = draft.sprites;
    std::vector<std::uint64_t> hashes(sprites.size());
    parallel_for(executor, sprites.size(), [&](std::size_t index) {
        Image& image = sprites[index].image;
        if (settings.alpha == Alpha::premultiply) {
            premultiply(image);
        } else if (settings.alpha != Alpha::keep) {
            clear_hidden_colour(image);
        }
        if (settings.options.dedupe) hashes[index] = hash_of(image);
    });

    std::vector<std::size_t> originals(sprites.size());
    std::iota(originals.begin(), originals.end(), 0);
    if (settings.options.dedupe) originals = find_originals(sprites, draft.treatments, hashes);

    if (settings.alpha == Alpha::bleed) {
        parallel_for(executor, sprites.size(), [&](std::size_t index) {
            if (originals[index] == index) bleed(sprites[index].image);
        });
    }
    return originals;
}

/// For each sprite, the first of those that a rule or an animation ties it to, however indirectly.
std::vector<std::size_t> find_bundles(const Draft& draft, const Settings& settings) {
    std::vector<std::size_t> leaders(draft.sprites.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](std::size_t index) {
        while (leaders[index] != index) index = leaders[index] = leaders[leaders[index]];
        return index;
    };
    const auto tie = [&](std::size_t a, std::size_t b) {
        const auto [first, second] = std::minmax({leader_of(a), leader_of(b)});
        leaders[second] = first;
    };

    std::map<std::size_t, std::size_t> first_of_rule;
    for (std::size_t index = 0; index < leaders.size(); ++index) {
        if (const auto rule = draft.treatments[index].page_rule)
            tie(index, first_of_rule.try_emplace(*rule, index).first->second);
    }
    if (settings.format.needs_animations_on_one_page) {
        for (const Animation& animation : draft.animations) {
            for (const std::size_t index : animation.frames) tie(index, animation.frames.front());
        }
    }
    for (std::size_t index = 0; index < leaders.size(); ++index) leaders[index] = leader_of(index);
    return leaders;
}

std::vector<Seat> seats_for(const Draft& draft, std::span<const std::size_t> originals,
                            const Settings& settings) {
    std::vector<bool> stays_upright(originals.size());
    for (std::size_t index = 0; index < originals.size(); ++index) {
        if (!draft.treatments[index].rotate) stays_upright[originals[index]] = true;
    }
    const std::vector<std::size_t> bundles = find_bundles(draft, settings);
    std::vector<Seat> seats;
    seats.reserve(originals.size());
    for (std::size_t index = 0; const std::size_t original : originals) {
        const Spacing::Shape shape =
            settings.spacing.shape_of(draft.sprites[original].image.size(),
                                      draft.treatments[original].extrude, stays_upright[original]);
        const bool could_turn_alone = stays_upright[original] && draft.treatments[index].rotate &&
                                      settings.spacing.is_unaligned();
        seats.push_back(
            {shape.size, shape.stays_upright, original, bundles[index++], could_turn_alone});
    }
    return seats;
}

}  // namespace

Result<Draft> draft_atlas(std::vector<Sprite> sprites, const Settings& settings,
                          const RunOptions& run) {
    if (sprites.empty())
        return Error{ErrorCode::invalid_input, "there are no sprites; give at least one"};
    if (sprites.size() > max_rect_count) return too_many_sprites();
    const Reporter reporter(run, Stage::arranging, 0);
    sort_by_name(sprites);

    Draft draft = {std::move(sprites), {}, {}, {}};
    Result<std::vector<Treatment>> treatments = prepare(draft.sprites, settings, run.executor);
    draft.animations = animations_among(draft.sprites, settings);
    Faults faults;
    check_names(draft.sprites, draft.animations, settings, faults);
    if (!treatments) faults.add(treatments.error());
    if (faults.any()) return faults.error();
    warn_of_doubts(draft.sprites, settings, run);

    draft.treatments = std::move(*treatments);
    draft.seats = seats_for(draft, finish_pixels(draft, settings, run.executor), settings);
    return draft;
}

}  // namespace detail

Result<Atlas> build_atlas(std::vector<Sprite> sprites, const AtlasOptions& options,
                          const RunOptions& run) {
    using namespace detail;
    const Result<Settings> settings = Settings::from(options);
    if (!settings) return settings.error();
    Result<Draft> draft = draft_atlas(std::move(sprites), *settings, run);
    if (!draft) return draft.error();
    const Result<Layout> layout =
        lay_out(draft->seats, settings->spacing.pack_options(), run.executor);
    if (!layout) return layout.error();
    return assemble_atlas(std::move(*draft), *layout, *settings, run);
}

}  // namespace inlay
