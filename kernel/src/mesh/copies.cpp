#include "mesh/copies.hpp"

namespace cleave {
namespace {

Triangle lowest_first(Triangle triangle) {
  std::rotate(triangle.begin(), std::ranges::min_element(triangle), triangle.end());
  return triangle;
}

}  // namespace

Copies::Copies(const Draft& draft) : entries_(draft.size()) {
  const auto triangles = draft.faces().triangles;
  IndexTable table(triangles.size());
  const auto hash = [](const Triangle& key) {
    return mix_hash(hash_of(Edge{key[1], key[2]}), key[0]);
  };
  for (std::uint32_t face = 0; face < draft.size(); ++face) {
    draft.job().checkpoint();
    entries_[face] = {face, 0, 1, no_index, no_index};
    Triangle key = lowest_first(triangles[face]);
    const auto matches = [&](std::uint32_t other) { return lowest_first(triangles[other]) == key; };
    const std::uint32_t first = table.intern(hash(key), face, matches);
    if (first != face) {
      entries_[face].original = first;
      entries_[face].layer = entries_[first].count++;
      entries_[face].next = std::exchange(entries_[first].next, face);
      continue;
    }
    reverse(key);
    const std::uint32_t reversed = table.find(hash(key), matches);
    if (reversed == IndexTable::absent) continue;
    entries_[face].opposite = reversed;
    entries_[reversed].opposite = face;
  }
}

}  // namespace cleave
