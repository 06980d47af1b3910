#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "core/parallel.hpp"
#include "spatial/hash/hash_index.hpp"
#include "spatial/hash/row_sorter.hpp"
#include "spatial/simd/lanes.hpp"

INLAY_SIMD_BEGIN
namespace inlay::detail::spatial::INLAY_SIMD_PATH {

/// Counting-sorts items into a level's rows, then sorts each row while it is in the cache. Each
/// thread takes a range of whole batches, so the result does not depend on the thread count.
class LevelBuilder {
public:
    explicit LevelBuilder(const LevelJob& job)
        : job_(job),
          level_(job.grid->levels.back()),
          threads_(job.executor != nullptr ? job.executor->thread_count() : 1),
          // Whole cache lines, plus one between threads against false sharing.
          stride_((level_.row_count + 32) & ~std::size_t{15}) {}

    /// Returns how many items were oversize.
    std::size_t build() {
        ensure_size(job_.scratch->histograms, threads_ * stride_, threads_ * stride_);
        parallel_for(job_.executor, threads_, [&](std::size_t thread) { count(thread); });
        const std::uint32_t longest_row = lay_out_rows();
        parallel_for(job_.executor, threads_, [&](std::size_t thread) { scatter(thread); });
        const std::size_t oversize = take_out_oversize();
        sort_rows(longest_row);
        return oversize;
    }

private:
    static constexpr std::uint32_t batch_size = 256;

    /// Some items and their rows. An item that is oversize, or outside the band, is in the row
    /// after the last.
    struct Batch {
        std::span<const Box> boxes;
        bool prefetches_next = false;
        std::array<std::uint32_t, batch_size> first_row;
        std::array<std::uint32_t, batch_size> last_row;
        /// The items that touch more than one row.
        std::array<std::uint32_t, batch_size + block_size> spanning;
        std::size_t spanning_count = 0;
    };

    [[nodiscard]] std::uint32_t* histograms(std::size_t thread) const {
        return &job_.scratch->histograms[thread * stride_];
    }
    [[nodiscard]] Row* rows() const { return &job_.grid->rows[level_.first_row]; }

    /// Calls `function(item, row)` for each row of each of this thread's items.
    template <class Function>
    void for_each_entry(std::size_t thread, Function function) const {
        const ItemSpan all = job_.items;
        const std::size_t batches = (all.size + batch_size - 1) / batch_size;
        const Part part{thread, threads_};
        Batch batch;
        for (std::size_t number = part.begin(batches); number < part.end(batches); ++number) {
            const std::size_t first = number * batch_size;
            const std::size_t size = std::min<std::size_t>(batch_size, all.size - first);
            batch.boxes = {all.boxes + first, size};
            batch.prefetches_next = all.size >= min_items_to_prefetch && number + 2 < batches;
            find_rows(batch);
            INLAY_UNROLL
            for (std::size_t i = 0; i < size; ++i) function(first + i, batch.first_row[i]);
            for (const std::uint32_t i : std::span(batch.spanning).first(batch.spanning_count)) {
                for (std::uint32_t row = batch.last_row[i]; row > batch.first_row[i]; --row) {
                    function(first + i, row);
                }
            }
        }
    }

    struct RowRange {
        F32x8 low;
        F32x8 high;
    };

    void find_rows(Batch& batch) const {
        if (level_.uneven)
            return find_rows(batch,
                             [this](F32x8 low, F32x8 high) { return uneven_rows(low, high); });
        const auto row_at =
            [origin = F32x8::all(level_.origin), scale = F32x8::all(level_.rows_per_unit),
             last = F32x8::all(static_cast<float>(level_.row_count - 1))](F32x8 positions) {
                return truncated(min(max((positions - origin) * scale, F32x8::all(0)), last));
            };
        find_rows(batch,
                  [row_at](F32x8 low, F32x8 high) { return RowRange{row_at(low), row_at(high)}; });
    }

    template <class RowsAt>
    void find_rows(Batch& batch, RowsAt rows_at) const {
        const F32x8 widest = F32x8::all(level_.largest.x);
        const F32x8 tallest = F32x8::all(level_.largest.y);
        const F32x8 band_top = F32x8::all(level_.band_top);
        const F32x8 band_bottom = F32x8::all(level_.band_bottom);
        const F32x8 oversize_row = F32x8::all(static_cast<float>(level_.row_count));
        const std::size_t across = level_.across();
        const Box* const all = batch.boxes.data();
        const auto size = static_cast<std::uint32_t>(batch.boxes.size());
        const bool prefetches = batch.prefetches_next;

        std::size_t spanning = 0;
        for (std::uint32_t first = 0; first < size; first += block_size) {
            if (prefetches) {
                simd::prefetch(all + first + batch_size);
                simd::prefetch(all + first + batch_size + (block_size / 2));
            }
            const BlockLanes boxes = gather(all + first);
            const Mask8 fits =
                (boxes.max_x - boxes.min_x <= widest) & (boxes.max_y - boxes.min_y <= tallest) &
                (band_top <= boxes.min_on(across)) & (boxes.max_on(across) <= band_bottom);
            const auto [low, high] = rows_at(boxes.min_on(across), boxes.max_on(across));
            select(fits, low, oversize_row).store_truncated(&batch.first_row[first]);
            high.store_truncated(&batch.last_row[first]);
            spanning += write_lanes<block_size>(&batch.spanning[spanning], first,
                                                bits(fits & (low < high)));
        }
        while (spanning > 0 && batch.spanning[spanning - 1] >= size) --spanning;
        batch.spanning_count = spanning;
    }

    /// Eight binary searches in step, so that their loads overlap.
    [[nodiscard]] RowRange uneven_rows(F32x8 low, F32x8 high) const {
        const Row* const all = rows();
        std::array<float, block_size> lanes{};
        std::array<std::uint32_t, block_size> found{};
        const auto search = [&, end = level_.row_count](F32x8 positions, std::uint32_t count) {
            positions.store(lanes.data());
            for (std::uint32_t step = std::bit_floor(count); step > 0; step /= 2) {
                for (std::size_t i = 0; i < block_size; ++i) {
                    const bool reached = all[std::min(found[i] + step, end)].top <= lanes[i];
                    found[i] += step * static_cast<std::uint32_t>(reached);
                }
            }
            std::ranges::transform(found, lanes.begin(),
                                   [](std::uint32_t row) { return static_cast<float>(row); });
            return load(lanes);
        };
        const F32x8 first = search(low, level_.row_count);
        // A box that is not oversize ends within this many rows.
        return {first, search(high, 15)};
    }

    void count(std::size_t thread) const {
        std::uint32_t* const counts = histograms(thread);
        std::fill_n(counts, level_.row_count + 1, 0);
        for_each_entry(thread, [=](std::size_t, std::uint32_t row) { ++counts[row]; });
    }

    /// Turns each thread's count for a row into its output offset. Returns the row's end.
    [[nodiscard]] std::uint32_t prefix_sum(std::uint32_t row, std::uint32_t place) const {
        for (std::size_t thread = 0; thread < threads_; ++thread) {
            place += std::exchange(histograms(thread)[row], place);
        }
        return place;
    }

    /// The oversize items go after the last row. Returns the item count of the longest row.
    [[nodiscard]] std::uint32_t lay_out_rows() const {
        std::uint32_t block = job_.first_block;
        std::uint32_t longest = 0;
        for (std::uint32_t row = 0; row < level_.row_count; ++row) {
            rows()[row].first_block = block;
            const std::uint32_t end = prefix_sum(row, block * block_size);
            longest = std::max(longest, end - (block * block_size));
            block = blocks_for(end);
        }
        rows()[level_.row_count].first_block = block;
        const std::uint32_t end = blocks_for(prefix_sum(level_.row_count, block * block_size));
        ensure_size(*job_.grid, end + Grid::padding_blocks, (end / 16) + std::min(end, 256U));
        return longest;
    }

    /// Until its row is sorted, a block's bytes hold eight plain boxes.
    void scatter(std::size_t thread) const {
        static_assert(sizeof(Block) == block_size * sizeof(Box));
        auto* const boxes = reinterpret_cast<std::byte*>(job_.grid->blocks.data());
        Id* const ids = job_.grid->ids.data();
        for_each_entry(thread, [=, places = histograms(thread), items = job_.items](
                                   std::size_t item, std::uint32_t row) {
            const std::size_t place = places[row]++;
            // There are too many rows for the hardware prefetcher, and for the first cache.
            simd::prefetch_to_l2(boxes + ((place + 16) * sizeof(Box)));
            simd::prefetch_to_l2(ids + place + 32);
            ids[place] = items.ids[item];
            std::memcpy(boxes + (place * sizeof(Box)), &items.boxes[item], sizeof(Box));
        });
    }

    /// Moves the oversize items to the job's list, and returns their count.
    [[nodiscard]] std::size_t take_out_oversize() const {
        const std::size_t block = rows()[level_.row_count].first_block;
        const std::size_t count = histograms(threads_ - 1)[level_.row_count] - (block * block_size);
        if (count == 0) return 0;
        ItemList& items = *job_.oversize;
        items.ensure_size(count, count);
        std::memcpy(static_cast<void*>(items.boxes.data()), &job_.grid->blocks[block],
                    count * sizeof(Box));
        std::copy_n(&job_.grid->ids[block * block_size], count, items.ids.data());
        return count;
    }

    void sort_rows(std::uint32_t longest_row) const {
        const std::size_t sorters = std::min<std::size_t>(threads_, level_.row_count);
        ensure_size(job_.scratch->sorters, sorters);
        const std::size_t spare = std::min<std::size_t>(longest_row, (job_.items.size / 32) + 256);

        const std::uint32_t* const ends = histograms(threads_ - 1);
        const std::uint32_t rows_at_once = (level_.row_count / 64) + 1;
        std::atomic<std::uint32_t> next_row = 0;
        parallel_for(job_.executor, sorters, [&](std::size_t number) {
            RowScratch& scratch = job_.scratch->sorters[number];
            scratch.ensure_size(longest_row, spare);
            RowSorter sorter(*job_.grid, level_, scratch);
            const std::uint32_t step = sorters > 1 ? rows_at_once : level_.row_count;
            for (std::uint32_t row = 0; (row = next_row.fetch_add(step)) < level_.row_count;) {
                for (const std::uint32_t end = std::min(row + step, level_.row_count); row < end;
                     ++row) {
                    const std::uint32_t block = rows()[row].first_block;
                    sorter.sort(level_.first_row + row, ends[row] - (block * block_size));
                }
            }
        });
    }

    LevelJob job_;
    Level level_;
    std::size_t threads_;
    std::size_t stride_;
};

}  // namespace inlay::detail::spatial::INLAY_SIMD_PATH
INLAY_SIMD_END
