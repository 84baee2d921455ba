// A plane sweep over the vertices in lexicographic order. Each vertex must lie strictly between its
// neighbours on the sweep line. That finds any crossing: the leftmost one is between neighbours,
// and the next vertex that ends or parts them is on the wrong side of one. If segments also
// alternate in heading along the line, the winding number alternates between 0 and 1.
#include "mesh/outline.hpp"

#include "geometry/orientation.hpp"

namespace cleave {

bool OutlineSweep::is_simple(std::span<Turn> turns, int axis, int facing) {
  axis_ = axis;
  facing_ = facing;
  crossed_.clear();
  std::ranges::sort(
      turns, [](const Turn& a, const Turn& b) { return a.u != b.u ? a.u < b.u : a.v < b.v; });
  for (std::size_t begin = 0, end = 0; begin < turns.size(); begin = end) {
    const Turn& first = turns[begin];
    for (; end < turns.size() && turns[end].u == first.u && turns[end].v == first.v; ++end) {
      if (turns[end].vertex != first.vertex) return false;
    }
    if (!pass(turns.subspan(begin, end - begin))) return false;
  }
  return true;
}

inline int OutlineSweep::side(const Segment& segment, std::uint32_t vertex) const {
  if (segment.right == vertex) return 0;
  return orient2d(vertices_[segment.left], vertices_[segment.right], vertices_[vertex], axis_);
}

bool OutlineSweep::pass(std::span<const Turn> turns) {
  // Limits that keep the insertions below from going quadratic.
  constexpr std::size_t most_turns = 8, most_crossed = 2048;
  if (turns.size() > most_turns || crossed_.size() > most_crossed) return false;

  const std::uint32_t vertex = turns[0].vertex;
  const auto is_ahead = [&](std::uint32_t other) {
    const double u = vertices_[other][next_axis(axis_)], v = vertices_[other][last_axis(axis_)];
    return u != turns[0].u ? u > turns[0].u : v > turns[0].v;
  };
  starting_.clear();
  for (const Turn& turn : turns) {
    if (is_ahead(turn.after)) starting_.push_back({vertex, turn.after, 1});
    if (is_ahead(turn.before)) starting_.push_back({vertex, turn.before, -1});
  }
  for (std::size_t i = 1; i < starting_.size(); ++i) {
    for (std::size_t j = i; j > 0; --j) {
      const int order = side(starting_[j - 1], starting_[j].right);
      if (order == 0) return false;
      if (order > 0) break;
      std::swap(starting_[j - 1], starting_[j]);
    }
  }

  // After a crossing the line is not sorted, but this search still ends just above a segment that
  // it has found to be below the vertex.
  std::size_t low = 0;
  for (std::size_t high = crossed_.size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (side(crossed_[middle], vertex) > 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  const std::size_t ending = 2 * turns.size() - starting_.size();
  for (std::size_t i = low; i < low + ending; ++i) {
    if (i >= crossed_.size() || crossed_[i].right != vertex) return false;
  }
  if (low + ending < crossed_.size() && side(crossed_[low + ending], vertex) >= 0) return false;

  const auto at = crossed_.begin() + static_cast<std::ptrdiff_t>(low);
  const auto growth = std::ssize(starting_) - static_cast<std::ptrdiff_t>(ending);
  if (growth > 0) crossed_.insert(at, growth, Segment{});
  if (growth < 0) crossed_.erase(at, at - growth);
  for (const Segment& segment : starting_) {
    if (segment.heading != (low % 2 == 0 ? facing_ : -facing_)) return false;
    crossed_[low++] = segment;
  }
  return true;
}

}  // namespace cleave
