#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include <inlay/spatial_queries.hpp>

namespace inlay {

struct SpatialHashOptions {
    /// The height of a row of the grid. Unless it is positive and finite, each frame chooses one
    /// from its own boxes, which is nearly always faster.
    float cell_size = 0;
    SimdPath simd = SimdPath::best;
};

/// An index for things that all move: clear it, insert everything and query, every frame.
/// The plane has no bounds. A change that is refused returns false and leaves the hash as it was.
class SpatialHash : public SpatialQueries {
public:
    SpatialHash() : SpatialHash(SpatialHashOptions{}) {}
    explicit SpatialHash(SpatialHashOptions options);

    /// Refuses a box that is not valid.
    bool insert(Id id, Box box);

    /// Inserts `item_at(i)` for each i below `count`, calling it from the executor's threads.
    /// Returns how many were accepted.
    template <class Function>
        requires std::convertible_to<std::invoke_result_t<Function&, std::size_t>, Item>
    std::size_t insert_many(std::size_t count, Function&& item_at, Executor* executor = nullptr) {
        const auto fill = [&](std::size_t first, std::span<Id> ids, std::span<Box> boxes) {
            for (std::size_t i = 0; i < ids.size(); ++i) {
                const Item item = item_at(first + i);
                ids[i] = item.id;
                boxes[i] = item.box;
            }
        };
        return insert_filled(count, fill, executor);
    }

    /// Keeps the memory for the next frame.
    bool clear();

    /// Makes room for frames of `count` items.
    bool reserve(std::size_t count);

    /// The size given, or else the one chosen for the items now held: 0 if they need no grid.
    [[nodiscard]] float cell_size() const;

private:
    using Filler = detail::FunctionRef<void(std::size_t, std::span<Id>, std::span<Box>)>;
    std::size_t insert_filled(std::size_t count, Filler fill, Executor* executor);
};

}  // namespace inlay
