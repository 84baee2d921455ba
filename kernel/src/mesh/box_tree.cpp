#include "mesh/box_tree.hpp"

namespace cleave {

BoxTree::BoxTree(Vector<Box> boxes, const Job* job)
    : boxes_(std::move(boxes)), items_(boxes_.size()) {
  std::iota(items_.begin(), items_.end(), 0U);
  if (!items_.empty()) build(0, static_cast<std::uint32_t>(items_.size()), job);
}

// Halving keeps the depth under 32.
void BoxTree::build(std::uint32_t begin, std::uint32_t end, const Job* job) {
  constexpr std::uint32_t leaf_size = 6;
  Box box = Box::nothing(), centres = Box::nothing();
  for (std::uint32_t i = begin; i < end; ++i) {
    box.include(boxes_[items_[i]]);
    centres.include(boxes_[items_[i]].centre());
  }
  const std::size_t node = nodes_.size();
  nodes_.push_back({box, begin, end, 0});
  if (end - begin > leaf_size) {
    if (job != nullptr) job->checkpoint();
    const int axis = dominant_axis(centres.size());
    const std::uint32_t middle = std::midpoint(begin, end);
    std::ranges::nth_element(
        items_.begin() + begin, items_.begin() + middle, items_.begin() + end, {},
        [&](std::uint32_t item) { return boxes_[item].low[axis] + boxes_[item].high[axis]; });
    build(begin, middle, job);
    build(middle, end, job);
  }
  nodes_[node].after = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace cleave
