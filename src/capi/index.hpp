#pragma once

#include <inlay/spatial_queries.hpp>

#include "capi/boundary.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): C has named it.
struct inlay_index {
    const inlay::SpatialQueries& queries;
};
