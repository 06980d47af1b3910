#pragma once

// A program that links allocations.cpp counts its calls of `operator new`, on every thread.

#include <cstddef>

namespace inlay::test {

std::size_t allocation_count();

template <class Work>
std::size_t allocations_in(const Work& work) {
    const std::size_t before = allocation_count();
    work();
    return allocation_count() - before;
}

}  // namespace inlay::test
