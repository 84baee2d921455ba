// At a T-junction, the edges along one line cancel as sets of points but not by index:
//
//   a ------------> c
//   a <--- b <----- c
//
// So we join unbalanced edges into lines, sort each line's vertices, and split every edge at the
// vertices between its ends.
//
// The oracle cannot sort directions, so edges at a vertex are compared in pairs. To keep that cheap
// we visit vertices by rising valence. At a crowded one, we compare only the lines that are still
// open there and were not left open at an earlier vertex, since no others have anything to gain.
#include "mesh/t_junctions.hpp"

#include <cstdlib>

#include "mesh/partition.hpp"

namespace cleave {
namespace {

// An end is twice its edge's index, plus one for the edge's head.
class LineFinder {
 public:
  LineFinder(std::span<const Edge> edges, const PointOracle& oracle)
      : edges_(edges), oracle_(oracle), lines_(edges.size()), states_(edges.size(), State{}) {}

  Partition lines() && {
    Vector<std::uint32_t> ends(2 * edges_.size());
    std::ranges::iota(ends, 0U);
    std::ranges::sort(ends, {}, [&](std::uint32_t end) { return std::pair(vertex(end), end); });
    Vector<std::span<const std::uint32_t>> stars;
    for (std::size_t begin = 0, end = 0; begin < ends.size(); begin = end) {
      while (end < ends.size() && vertex(ends[end]) == vertex(ends[begin])) ++end;
      stars.emplace_back(&ends[begin], end - begin);
    }
    std::ranges::sort(stars, {}, [](auto star) { return std::pair(star.size(), star.data()); });
    for (const auto star : stars) join_at(star);
    return Partition(std::move(lines_));
  }

 private:
  struct State {
    int flow = 0;  // Arrivals less departures at the vertex in hand.
    bool left_open = false;
  };

  [[nodiscard]] std::uint32_t vertex(std::uint32_t end) const { return edges_[end / 2][end % 2]; }
  State& state(std::uint32_t end) { return states_[lines_.find(end / 2)]; }

  // Calls `visit` with one end of each line that does not balance in `star`.
  template <class Visit>
  void for_open_lines(std::span<const std::uint32_t> star, const Visit& visit) {
    for (const std::uint32_t end : star) state(end).flow += end % 2 == 0 ? -1 : 1;
    for (const std::uint32_t end : star) {
      if (std::exchange(state(end).flow, 0) != 0) visit(end);
    }
  }

  void join_at(std::span<const std::uint32_t> star) {
    constexpr std::size_t crowded = 24;
    directions_.clear();
    if (star.size() < crowded) {
      for (const std::uint32_t end : star) join_to_direction(end);
    } else {
      Vector<std::uint32_t> hopeful;
      for_open_lines(star, [&](std::uint32_t end) {
        if (!state(end).left_open) hopeful.push_back(end);
      });
      for (const std::uint32_t end : hopeful) join_to_direction(end);
    }
    for_open_lines(star, [&](std::uint32_t end) { state(end).left_open = true; });
  }

  void join_to_direction(std::uint32_t end) {
    for (const std::uint32_t known : directions_) {
      if (lines_.find(end / 2) == lines_.find(known / 2)) return;
      const std::uint32_t a = vertex(end ^ 1), b = vertex(known ^ 1);
      if (a != b && !oracle_.collinear(vertex(end), a, b)) continue;
      const bool left_open = state(end).left_open || state(known).left_open;
      lines_.join(end / 2, known / 2);
      state(end).left_open = left_open;
      return;
    }
    directions_.push_back(end);
  }

  std::span<const Edge> edges_;
  const PointOracle& oracle_;
  DisjointSets lines_;
  Vector<State> states_;
  Vector<std::uint32_t> directions_;
};

}  // namespace

// Edges are chained by their lower vertex, as in EdgeRings, so neighbours are near in memory too.
Vector<Edge> unbalanced_edges(std::span<const Edge> edges) {
  constexpr std::uint32_t none = UINT32_MAX;
  std::uint32_t least = none, most = 0;
  for (const auto [from, to] : edges) {
    least = std::min({least, from, to});
    most = std::max({most, from, to});
  }
  Vector<std::uint32_t> heads(edges.empty() ? 0 : most - least + 1, none), next(edges.size());
  for (auto i = static_cast<std::uint32_t>(edges.size()); i-- > 0;)
    next[i] = std::exchange(heads[std::min(edges[i][0], edges[i][1]) - least], i);

  struct First {
    std::uint32_t low, edge;
  };
  Vector<First> firsts(heads.size(), {none, none});  // By the higher vertex.
  Vector<int> surplus(edges.size(), 0);              // Of edges that rise.
  for (std::uint32_t low = 0; low < heads.size(); ++low) {
    for (std::uint32_t i = heads[low]; i != none; i = next[i]) {
      const auto [from, to] = edges[i];
      First& first = firsts[std::max(from, to) - least];
      first = {low, first.low == low ? first.edge : i};
      surplus[first.edge] += static_cast<int>(from < to) - static_cast<int>(from > to);
    }
  }
  Vector<Edge> left;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (surplus[i] == 0) continue;
    const auto [from, to] = std::minmax(edges[i][0], edges[i][1]);
    left.insert(left.end(), std::abs(surplus[i]), surplus[i] > 0 ? Edge{from, to} : Edge{to, from});
  }
  return left;
}

EdgeSplits::EdgeSplits(std::span<const Edge> unbalanced, const PointOracle& oracle) {
  if (unbalanced.empty()) return;
  const Partition lines = LineFinder(unbalanced, oracle).lines();
  Vector<Edge> edges;
  for (std::uint32_t line = 0; line < lines.size(); ++line) {
    edges.clear();
    for (const std::uint32_t edge : lines[line]) edges.push_back(unbalanced[edge]);
    if (edges.size() > 1) add_line(edges, oracle);
  }
  table_.reset(splits_.size());
  for (std::uint32_t i = 0; i < splits_.size(); ++i) {
    const Edge edge = edge_of(splits_[i]);
    is_end_.resize(
        std::max<std::size_t>({is_end_.size(), edge[0] + std::size_t{1}, edge[1] + std::size_t{1}}),
        0);
    is_end_[edge[0]] = is_end_[edge[1]] = 1;
    table_.intern(hash_of(edge), i, [&](std::uint32_t other) {
      return key_of(edge_of(splits_[other])) == key_of(edge);
    });
  }
}

void EdgeSplits::add_line(std::span<const Edge> edges, const PointOracle& oracle) {
  // Sorting by index first spares the oracle all questions about repeated vertices.
  Vector<std::uint32_t> by_index;
  by_index.reserve(2 * edges.size());
  for (const Edge& edge : edges) by_index.append_range(edge);
  std::ranges::sort(by_index);
  by_index.erase(std::unique(by_index.begin(), by_index.end()), by_index.end());

  const auto first = static_cast<std::uint32_t>(stops_.size());
  stops_.append_range(by_index);
  std::sort(stops_.begin() + first, stops_.end(),
            [&](std::uint32_t a, std::uint32_t b) { return a != b && oracle.compare(a, b) < 0; });

  Vector<std::uint32_t> positions(by_index.size());
  const auto position = [&](std::uint32_t vertex) -> std::uint32_t& {
    return positions[std::ranges::lower_bound(by_index, vertex) - by_index.begin()];
  };
  for (std::uint32_t at = first; at < stops_.size(); ++at) position(stops_[at]) = at;
  for (const Edge& edge : edges) {
    const Run run = {position(edge[0]), position(edge[1])};
    if (run.steps() > 1) splits_.push_back(run);
  }
}

EdgeSplits::Run EdgeSplits::run_of(const Edge& edge) const {
  const std::uint32_t found = table_.find(hash_of(edge), [&](std::uint32_t other) {
    return key_of(edge_of(splits_[other])) == key_of(edge);
  });
  if (found == IndexTable::absent) return {};
  const Run run = splits_[found];
  return stops_[run.from] == edge[0] ? run : Run{run.to, run.from};
}

bool EdgeSplits::split(const Triangle& triangle, Vector<Triangle>& out) const {
  const auto is_end = [&](std::uint32_t vertex) {
    return vertex < is_end_.size() ? is_end_[vertex] : 0;
  };
  const auto [a, b, c] = triangle;
  if (is_end(a) + is_end(b) + is_end(c) < 2) return false;
  const std::array sides = {run_of({a, b}), run_of({b, c}), run_of({c, a})};
  if (std::ranges::max(sides, {}, &Run::steps).steps() == 0) return false;
  bisect(triangle, sides, out);
  return true;
}

// A cut from inside a side to the opposite corner leaves two proper triangles. Each cut halves a
// run, so the depth is under a hundred.
void EdgeSplits::bisect(Triangle triangle, std::array<Run, 3> sides, Vector<Triangle>& out) const {
  const auto longest = std::ranges::max_element(sides, {}, &Run::steps) - sides.begin();
  if (sides[longest].steps() < 2) return out.push_back(triangle);
  std::rotate(triangle.begin(), triangle.begin() + longest, triangle.end());
  std::rotate(sides.begin(), sides.begin() + longest, sides.end());
  const std::uint32_t middle = std::midpoint(sides[0].from, sides[0].to);
  const auto [a, b, c] = triangle;
  bisect({a, stops_[middle], c}, {Run{sides[0].from, middle}, Run{}, sides[2]}, out);
  bisect({stops_[middle], b, c}, {Run{middle, sides[0].to}, sides[1], Run{}}, out);
}

}  // namespace cleave
