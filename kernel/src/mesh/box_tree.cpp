#include "mesh/box_tree.hpp"

namespace cleave {

struct BoxTree::Entry {
  Point centre;
  std::uint32_t item;
};

BoxTree::BoxTree(Vector<Box> boxes, Job* job) : boxes_(std::move(boxes)), items_(boxes_.size()) {
  Vector<Entry> entries(boxes_.size());
  for (std::uint32_t i = 0; i < entries.size(); ++i) entries[i] = {boxes_[i].centre(), i};

  nodes_.reserve(entries.size() / 2 + 1);
  if (!entries.empty()) build(entries, 0, nodes_, job);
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

// Appends the subtree of the items from `first` on to `nodes`, and returns its box.
Box BoxTree::build(std::span<Entry> entries, std::size_t first, Vector<Node>& nodes, Job* job) {
  constexpr std::size_t leaf_size = 6, worth_tasks = 2048, most_tasks = 16;
  const std::size_t node = nodes.size();
  nodes.emplace_back();
  Box box = Box::nothing();
  if (entries.size() > leaf_size) {
    if (job != nullptr) job->checkpoint();
    const std::size_t middle = split(entries);
    const auto build_low = [&] { box = build(entries.first(middle), first, nodes, job); };
    const auto build_high = [&](Vector<Node>& out) {
      return build(entries.subspan(middle), first + middle, out, job);
    };
    if (job != nullptr && entries.size() > std::max(worth_tasks, 2 * items_.size() / most_tasks)) {
      Vector<Node> later;
      job->fork(true, build_low, [&] { build_high(later); });
      nodes.append_range(later);
      box.include(later[0].box);
    } else {
      build_low();
      box.include(build_high(nodes));
    }
  } else {
    for (std::size_t i = 0; i < entries.size(); ++i)
      box.include(boxes_[items_[first + i] = entries[i].item]);
  }
  nodes[node] = {box, static_cast<std::uint32_t>(first),
                 static_cast<std::uint32_t>(first + entries.size()),
                 static_cast<std::uint32_t>(nodes.size() - node - 1)};
  return box;
}

}  // namespace cleave
