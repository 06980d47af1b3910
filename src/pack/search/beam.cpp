#include "pack/search/beam.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "pack/search/outline.hpp"

namespace inlay::detail {
namespace {

// Work is counted in looks at one piece.
constexpr Steps work_in_a_step = 8;
constexpr Steps work_of_a_layout = 24;

/// A lot one way round.
struct Piece {
    Size cell;
    int lot;
    bool turned;
};

/// A layout in the making.
struct Partial {
    Outline outline;
    std::array<std::uint8_t, most_beam_cells> unplaced;
    int cells_left;
    Area filled;
    Area waste;
    /// The sum of the placed lots' random numbers, which names the set.
    std::uint64_t placed_key;
    /// The last placement, in `BeamSearch::history_`.
    int last;
};

/// A way to carry on from a partial layout.
struct Move {
    double cost;
    int parent;
    /// Negative to give the gap up as waste.
    int piece;

    friend bool operator<(Move a, Move b) {
        return std::tie(a.cost, a.parent, a.piece) < std::tie(b.cost, b.parent, b.piece);
    }
};

class BeamSearch {
public:
    BeamSearch(std::span<const Lot> lots, bool may_turn, Size room, Beam beam)
        : lots_(lots),
          beam_(beam),
          room_(beam.transposed ? room.transposed() : room),
          slack_(room.area() - cell_area(lots)),
          typical_cell_(static_cast<double>(cell_area(lots)) / cell_count(lots)) {
        Partial empty = {Outline(room_), {}, cell_count(lots), 0, 0, 0, -1};
        for (int lot = 0; lot < std::ssize(lots); ++lot) {
            const Size cell = beam.transposed ? lots[lot].cell.transposed() : lots[lot].cell;
            pieces_.push_back({cell, lot, false});
            if (may_turn && !lots[lot].stays_upright && cell.width != cell.height)
                pieces_.push_back({cell.transposed(), lot, true});
            empty.unplaced[lot] = static_cast<std::uint8_t>(lots[lot].count);
        }
        std::ranges::sort(pieces_, {}, [](const Piece& p) {
            return std::tuple(p.cell.width, p.cell.height, p.lot);
        });
        by_height_ = pieces_;
        std::ranges::sort(by_height_, {}, [](const Piece& p) {
            return std::tuple(p.cell.height, p.cell.width, p.lot);
        });
        partials_.push_back(empty);
    }

    BeamResult run() {
        while (!partials_.empty() && !result_.sheet) {
            moves_.clear();
            bar_ = std::numeric_limits<double>::max();
            for (int parent = 0; parent < std::ssize(partials_); ++parent) propose_moves(parent);
            keep_best_moves();
            advance();
        }
        result_.steps = 1 + (work_ / work_in_a_step);
        return std::move(result_);
    }

private:
    struct Placed {
        int previous;
        int piece;
        Point corner;
    };

    /// A cell always goes against the taller neighbour.
    static bool goes_right(const Skyline::Gap& gap) { return gap.right_rise > gap.left_rise; }

    static Size hole_in(const Skyline::Gap& gap) {
        return {gap.width, std::min(gap.left_rise, gap.right_rise)};
    }

    void propose_moves(int parent) {
        const Partial& partial = partials_[parent];
        const Skyline::Gap gap = partial.outline.valley(room_.height).second;
        const int headroom = room_.height - gap.y;
        if (headroom == 0) return;

        const auto is_unplaced = [&](const Piece& piece) {
            return partial.unplaced[piece.lot] > 0;
        };
        const int narrowest = std::ranges::find_if(pieces_, is_unplaced)->cell.width;
        const int lowest = std::ranges::find_if(by_height_, is_unplaced)->cell.height;
        const int near_rise = std::max(gap.left_rise, gap.right_rise);
        const int far_rise = std::min(gap.left_rise, gap.right_rise);

        const auto propose = [&](int piece, Area waste, Area filled, int segments) {
            if (partial.waste + waste > slack_ || segments > Outline::most_segments) return;
            const double cost = (beam_.waste_weight * static_cast<double>(partial.waste + waste)) +
                                (beam_.segment_weight * typical_cell_ * segments) -
                                static_cast<double>(partial.filled + filled);
            if (cost > bar_) return;
            moves_.push_back({cost, parent, piece});
            if (moves_.size() >= 4 * beam_.width) keep_best_moves();
        };
        propose(-1, hole_in(gap).area(), 0, partial.outline.size() - 1);
        int index = 0;
        for (; index < std::ssize(pieces_) && pieces_[index].cell.width <= gap.width; ++index) {
            const auto [width, height] = pieces_[index].cell;
            if (!is_unplaced(pieces_[index]) || height > headroom) continue;
            // Slivers that no cell can fill are counted now, though they become waste only later.
            Area slivers = 0;
            if (gap.width - width < narrowest)
                slivers += Size(gap.width - width, std::min(height, far_rise)).area();
            if (headroom - height < lowest) slivers += Size(width, headroom - height).area();
            int segments = partial.outline.size() + (width < gap.width ? 1 : 0);
            if (height == near_rise) --segments;
            if (height == far_rise && width == gap.width) --segments;
            propose(index, slivers, pieces_[index].cell.area(), segments);
        }
        work_ += work_of_a_layout + index;
    }

    void keep_best_moves() {
        if (moves_.size() <= beam_.width) return;
        const auto last = moves_.begin() + static_cast<std::ptrdiff_t>(beam_.width) - 1;
        std::nth_element(moves_.begin(), last, moves_.end());
        work_ += 2 * std::ssize(moves_);
        bar_ = last->cost;
        moves_.resize(beam_.width);
    }

    void advance() {
        std::ranges::sort(moves_, std::less<>{});
        seen_.assign(std::bit_ceil(4 * moves_.size()), 0);
        next_.clear();
        for (const Move move : moves_) {
            Partial& partial = next_.emplace_back(partials_[move.parent]);
            const auto [at, gap] = partial.outline.valley(room_.height);
            work_ += work_of_a_layout;
            if (move.piece < 0) {
                partial.waste += hole_in(gap).area();
                partial.outline.raise(at, hole_in(gap), false);
            } else {
                const Piece& piece = pieces_[move.piece];
                partial.outline.raise(at, piece.cell, goes_right(gap));
                partial.filled += piece.cell.area();
                partial.placed_key += Random(piece.lot).next();
                --partial.unplaced[piece.lot];
                history_.push_back(
                    {partial.last,
                     move.piece,
                     {goes_right(gap) ? gap.x + gap.width - piece.cell.width : gap.x, gap.y}});
                partial.last = static_cast<int>(history_.size()) - 1;
                if (--partial.cells_left == 0) return finish(partial);
            }
            // The same cells in another order often give the same outline.
            const std::uint64_t key = partial.outline.hash() + partial.placed_key;
            if (std::exchange(seen_[key % seen_.size()], key) == key) next_.pop_back();
        }
        std::swap(partials_, next_);
    }

    void finish(const Partial& partial) {
        std::vector<Block> blocks;
        for (int at = partial.last; at >= 0; at = history_[at].previous) {
            const auto [x, y] = history_[at].corner;
            const auto& [cell, lot, turned] = pieces_[history_[at].piece];
            const Rect area = beam_.transposed ? Rect{y, x, cell.height, cell.width}
                                               : Rect{x, y, cell.width, cell.height};
            blocks.push_back(
                {area, area.size(), lots_[lot].kind, turned, lots_[lot].stays_upright});
        }
        result_.sheet.emplace(blocks);
    }

    std::span<const Lot> lots_;
    Beam beam_;
    Size room_;
    Area slack_;
    double typical_cell_;
    /// Narrowest first.
    std::vector<Piece> pieces_;
    std::vector<Piece> by_height_;

    std::vector<Partial> partials_;
    std::vector<Partial> next_;
    std::vector<Move> moves_;
    /// Moves that cost more cannot be among the best.
    double bar_ = 0;
    std::vector<std::uint64_t> seen_;
    std::vector<Placed> history_;
    Steps work_ = 0;
    BeamResult result_;
};

}  // namespace

BeamResult beam_search(std::span<const Lot> lots, bool may_turn, Size room, Beam beam) {
    return BeamSearch(lots, may_turn, room, beam).run();
}

}  // namespace inlay::detail
