#pragma once

// Included before everything else in the run-time module, where it takes over `std::sort` and
// `std::ranges::sort`. libc++'s introsort is over 5 kB for each type and order, a quarter of the
// module in all. No result changes, as Inlay never depends on how a sort leaves equal items.
//
// If libc++ renames the function that this overloads, the test of the module's size fails.

#include <iterator>
#include <utility>

_LIBCPP_BEGIN_NAMESPACE_STD

/// Shellsort, with gaps that shrink by about 2.2 (Gonnet and Baeza-Yates).
template <class Policy, class Iterator, class Less>
    requires std::random_access_iterator<Iterator>
constexpr void __sort_impl(Iterator first, Iterator last, Less& less) {
    const auto count = last - first;
    for (auto gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : ((5 * gap) - 1) / 11;
        for (auto next = gap; next < count; ++next) {
            std::iter_value_t<Iterator> item = std::move(first[next]);
            auto place = next;
            for (; place >= gap && less(item, first[place - gap]); place -= gap)
                first[place] = std::move(first[place - gap]);
            first[place] = std::move(item);
        }
    }
}

_LIBCPP_END_NAMESPACE_STD
