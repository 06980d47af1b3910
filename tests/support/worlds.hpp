#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <inlay/spatial.hpp>

#include "core/random.hpp"
#include "support/brute_force.hpp"

namespace inlay::test {

/// Each is hard for an index in its own way.
enum class Terrain {
    even,
    lattice,  ///< Whole numbers, so that boxes touch and distances tie.
    points,
    any_size,   ///< From specks to boxes as large as the world.
    islands,    ///< Clumps a million units apart.
    column,     ///< Thin and tall.
    outliers,   ///< A few items at every distance.
    any_float,  ///< From the least to the largest.
};

inline constexpr std::array all_terrains{Terrain::even,     Terrain::lattice,  Terrain::points,
                                         Terrain::any_size, Terrain::islands,  Terrain::column,
                                         Terrain::outliers, Terrain::any_float};

inline constexpr std::array all_paths{SimdPath::scalar, SimdPath::sse2, SimdPath::best};

/// Makes random shapes of one terrain. Most are within `usual_bounds`.
class World {
public:
    static constexpr Box usual_bounds{{-100, -100}, {100, 100}};

    World(Terrain terrain, std::uint64_t seed) : random(seed), terrain_(terrain) {}

    detail::Random random;

    Vec2 point();
    Box box();
    /// Ids repeat.
    Item item();

    /// Asks one query of each kind. Says how the index differs from brute force, or nothing.
    /// Everything that the index answers is mixed into `trace`, in its order.
    std::string compare_queries(const SpatialQueries& index, Items items);
    std::string compare_pairs(const SpatialQueries& index, Items items);

    std::uint64_t trace = 0;

private:
    float between(double low, double high);
    float any_float();
    float length();
    Vec2 ray_end(Vec2 from);
    void note(std::uint64_t value);
    std::string compare_shapes(const SpatialQueries& index, Items items);
    std::string compare_ray(const SpatialQueries& index, Items items, const Allowed& allowed);

    Terrain terrain_;
};

}  // namespace inlay::test
