#include "pack/search/sequence.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "pack/sort_key.hpp"

namespace inlay::detail {

Sequence::Sequence(std::span<const Lot> lots, bool may_turn, Opening opening) {
    struct Keyed {
        Area key;
        Size cell;
        Entry entry;
    };
    const Sort order = is_reorderable(lots, may_turn) ? opening.order : Sort::height;
    std::vector<Keyed> keyed;
    keyed.reserve(lots.size() * (may_turn ? 2 : 1));
    for (int lot = 0; lot < std::ssize(lots); ++lot) {
        const Size cell = opening.transposed ? lots[lot].cell.transposed() : lots[lot].cell;
        const auto key_of = [&](Size size) {
            return order == Sort::input ? -lots[lot].kind : sort_key(size, order);
        };
        keyed.push_back({key_of(cell), cell, {lot, false}});
        if (may_turn && !lots[lot].stays_upright && cell.width != cell.height) {
            keyed.push_back({key_of(cell.transposed()), cell.transposed(), {lot, true}});
        }
    }
    std::ranges::sort(keyed, [](const Keyed& a, const Keyed& b) {
        return std::tie(b.key, b.cell.height, b.cell.width, a.entry.turned, a.entry.lot) <
               std::tie(a.key, a.cell.height, a.cell.width, b.entry.turned, b.entry.lot);
    });

    cells.reserve(keyed.size());
    entries.reserve(keyed.size());
    twins.reserve(keyed.size());
    std::vector<int> first_seen(lots.size(), -1);
    for (const auto& [key, cell, entry] : keyed) {
        const int position = size();
        if (first_seen[entry.lot] < 0) first_seen[entry.lot] = position;
        cells.push_back(cell);
        entries.push_back(entry);
        twins.push_back(first_seen[entry.lot]);
        twins[first_seen[entry.lot]] = position;
    }
}

void Sequence::exchange(int a, int b) {
    const auto moved = [&](int position) {
        if (position == a) return b;
        return position == b ? a : position;
    };
    const int twin_of_a = moved(twins[a]);
    const int twin_of_b = moved(twins[b]);
    twins[b] = twin_of_a;
    twins[twin_of_a] = b;
    twins[a] = twin_of_b;
    twins[twin_of_b] = a;
    std::swap(cells[a], cells[b]);
    std::swap(entries[a], entries[b]);
}

}  // namespace inlay::detail
