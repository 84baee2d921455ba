#pragma once

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <span>

#include "runtime/job.hpp"

namespace cleave {

// Sorts by `key`. A long list is halved at its median first, so that threads can share the work and
// a cancellation need not wait for all of it. The order is the same for any number of threads.
template <class T, class Key>
void sort_in_parts(std::span<T> items, const Key& key, Job& job) {
  constexpr std::size_t short_list = 8192;
  const auto before = [&](const T& a, const T& b) { return key(a) < key(b); };
  if (items.size() <= short_list)
    return boost::sort::pdqsort_branchless(items.begin(), items.end(), before);
  job.checkpoint();
  const std::size_t middle = items.size() / 2;
  std::nth_element(items.data(), items.data() + middle, items.data() + items.size(), before);
  job.fork(
      true, [&] { sort_in_parts(items.first(middle), key, job); },
      [&] { sort_in_parts(items.subspan(middle), key, job); });
}

}  // namespace cleave
