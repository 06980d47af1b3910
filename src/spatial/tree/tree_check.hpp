#pragma once

#include "spatial/tree/leaf_store.hpp"
#include "spatial/tree/tree.hpp"

namespace inlay::detail::spatial {

/// Which of its rules the tree breaks, or null.
const char* find_tree_fault(const Tree& tree, const LeafStore& leaves);

}  // namespace inlay::detail::spatial
