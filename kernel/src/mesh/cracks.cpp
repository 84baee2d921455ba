// Hairline cracks: copies of one vertex that differ by a float's rounding. Real parts have edges as
// short as that, so only rim vertices move, and only by far less than the rim edges beside them.
#include "mesh/box_tree.hpp"
#include "mesh/repairs.hpp"
#include "mesh/sheets.hpp"

namespace cleave {
namespace {

constexpr double part_of_coordinate = 4 * 0x1p-23;
constexpr double part_of_edge = 1.0 / 64;

double distance(const Point& a, const Point& b) { return dot(a - b, unit_vector(a - b)); }

// How far each vertex may move, for all that its rim edges say; 0 if it is not on both rims.
Vector<double> reaches(const Draft& draft, const Draft& stuck) {
  const auto vertices = draft.faces().vertices;
  const Box bounds = box_around(vertices);
  const double limit = part_of_coordinate * std::max(max_norm(bounds.low), max_norm(bounds.high));
  Vector<double> reach(vertices.size(), 0);
  for (const HalfEdge side : stuck.rim()) reach[stuck.edge(side)[0]] = limit;
  Flags on_rim(vertices.size(), 0);
  for (const HalfEdge side : draft.rim()) {
    const Edge edge = draft.edge(side);
    const double length = distance(vertices[edge[0]], vertices[edge[1]]);
    for (const std::uint32_t end : edge) {
      reach[end] = std::min(reach[end], part_of_edge * length);
      on_rim[end] = 1;
    }
  }
  for (std::size_t vertex = 0; vertex < reach.size(); ++vertex) reach[vertex] *= on_rim[vertex];
  return reach;
}

// Each vertex goes to the first one within reach that stays, so no chain of moves adds up.
Vector<std::uint32_t> nearby_targets(const Draft& draft, const Vector<double>& reach) {
  Vector<std::uint32_t> targets(reach.size()), loose;
  Vector<Box> boxes;
  for (std::uint32_t vertex = 0; vertex < reach.size(); ++vertex) {
    targets[vertex] = vertex;
    if (reach[vertex] == 0) continue;
    loose.push_back(vertex);
    boxes.push_back({draft.vertex(vertex), draft.vertex(vertex)});
  }
  const BoxTree tree(std::move(boxes), &draft.job());
  for (const std::uint32_t vertex : loose) {
    draft.job().checkpoint();
    if (targets[vertex] != vertex) continue;
    const Point &p = draft.vertex(vertex), margin = scaled(Point{1, 1, 1}, reach[vertex]);
    tree.for_each_meeting({p - margin, p + margin}, [&](std::uint32_t item) {
      const std::uint32_t other = loose[item];
      if (other > vertex && targets[other] == other &&
          distance(p, draft.vertex(other)) <= std::min(reach[vertex], reach[other])) {
        targets[other] = vertex;
      }
    });
  }
  return targets;
}

// The shells are only known once the cracks are closed, so their limit is applied afterwards.
void limit_by_shell(const Draft& draft, Vector<std::uint32_t>& targets) {
  DisjointSets shells(targets.size());
  for (const auto [a, b, c] : draft.faces().triangles) {
    shells.join(targets[a], targets[b]);
    shells.join(targets[a], targets[c]);
  }
  Vector<double> largest(targets.size(), 0);
  for (std::uint32_t vertex = 0; vertex < targets.size(); ++vertex) {
    double& size = largest[shells.find(targets[vertex])];
    size = std::max(size, max_norm(draft.vertex(vertex)));
  }
  for (std::uint32_t vertex = 0; vertex < targets.size(); ++vertex) {
    const double limit = part_of_coordinate * largest[shells.find(targets[vertex])];
    if (distance(draft.vertex(vertex), draft.vertex(targets[vertex])) > limit) {
      targets[vertex] = vertex;
    }
  }
}

}  // namespace

bool weld_cracks(Draft& draft, const Draft& stuck) {
  Vector<std::uint32_t> targets = nearby_targets(draft, reaches(draft, stuck));
  limit_by_shell(draft, targets);
  bool moved = false;
  for (std::uint32_t vertex = 0; vertex < targets.size(); ++vertex) {
    if (targets[vertex] == vertex) continue;
    draft.note(RepairKind::hairline_crack, draft.vertex(vertex));
    moved = true;
  }
  if (moved) draft.merge_vertices(targets);
  return moved;
}

}  // namespace cleave
