#include "mesh/box_tree.hpp"

namespace cleave {

struct BoxTree::Entry {
  Point centre;
  std::uint32_t item;
};

BoxTree::BoxTree(Vector<Box> boxes, const Job* job) : boxes_(std::move(boxes)) {
  Vector<Entry> entries(boxes_.size());
  for (std::uint32_t i = 0; i < entries.size(); ++i) entries[i] = {boxes_[i].centre(), i};
  items_.reserve(entries.size());
  nodes_.reserve(entries.size() / 2 + 1);
  if (!entries.empty()) build(entries, job);
}

// Returns the size of the lower part. Neither has under an eighth, which bounds the depth.
std::size_t BoxTree::split(std::span<Entry> entries) {
  constexpr std::size_t most_samples = 16;
  Box range = Box::nothing();
  for (std::size_t i = 0; i < entries.size(); i += 1 + entries.size() / most_samples)
    range.include(entries[i].centre);
  const int axis = dominant_axis(range.size());
  const double middle = range.centre()[axis];
  std::size_t count = 0;
  for (Entry& entry : entries) {
    const bool is_lower = entry.centre[axis] < middle;
    std::swap(entry, entries[count]);
    count += is_lower ? 1 : 0;
  }
  if (std::min(count, entries.size() - count) > entries.size() / 8) return count;
  std::nth_element(entries.data(), &entries[entries.size() / 2], entries.data() + entries.size(),
                   [&](const Entry& a, const Entry& b) { return a.centre[axis] < b.centre[axis]; });
  return entries.size() / 2;
}

Box BoxTree::build(std::span<Entry> entries, const Job* job) {
  constexpr std::size_t leaf_size = 6;
  const std::size_t node = nodes_.size();
  const auto begin = static_cast<std::uint32_t>(items_.size());
  nodes_.emplace_back();
  Box box = Box::nothing();
  if (entries.size() > leaf_size) {
    if (job != nullptr) job->checkpoint();
    const std::size_t middle = split(entries);
    box.include(build(entries.first(middle), job));
    box.include(build(entries.subspan(middle), job));
  } else {
    for (const Entry& entry : entries) box.include(boxes_[items_.emplace_back(entry.item)]);
  }
  nodes_[node] = {box, begin, static_cast<std::uint32_t>(items_.size()),
                  static_cast<std::uint32_t>(nodes_.size())};
  return box;
}

}  // namespace cleave
