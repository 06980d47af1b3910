#pragma once

// Handing out atlas space at run time.

#include <inlay/atlas_cache.hpp>
#include <inlay/pages.hpp>
