// A solid's shadow is where the rim of its upward faces winds positively.
#include "cleave/modelling.hpp"
#include "geometry/orientation.hpp"
#include "mesh/edge.hpp"
#include "model/shell.hpp"

namespace cleave {
namespace {

// The edges between the triangles that face up and the rest, sorted.
Vector<Edge> silhouette_of(const Mesh& mesh) {
  Vector<Edge> edges, reversed, rim;
  for (const Triangle& triangle : mesh.triangles) {
    const auto corner = [&](int i) { return to_point(mesh.vertices[triangle[i]]); };
    if (orient2d(corner(0), corner(1), corner(2), 2) <= 0) continue;
    for (int i = 0; i < 3; ++i) {
      edges.push_back({triangle[i], triangle[next_axis(i)]});
      reversed.push_back({triangle[next_axis(i)], triangle[i]});
    }
  }
  std::ranges::sort(edges);
  std::ranges::sort(reversed);
  std::ranges::set_difference(edges, reversed, std::back_inserter(rim));
  return rim;
}

}  // namespace

Region projection(const Solid& solid, const Context& context) {
  const Mesh mesh = solid.to_mesh({}, inner_context(context));
  const Vector<Edge> rim = silhouette_of(mesh);
  // As many edges leave each vertex as reach it, so a walk can end only where it began.
  Vector<std::size_t> unused(mesh.vertices.size(), rim.size());
  for (std::size_t i = rim.size(); i-- > 0;) unused[rim[i][0]] = i;
  const auto has_way_out = [&](std::uint32_t at) {
    return unused[at] < rim.size() && rim[unused[at]][0] == at;
  };
  std::vector<Outline> outlines;
  for (std::uint32_t at = 0; at < mesh.vertices.size(); ++at) {
    if (has_way_out(at)) outlines.emplace_back();
    for (; has_way_out(at); at = rim[unused[at]++][1]) {
      outlines.back().push_back({mesh.vertices[at].x, mesh.vertices[at].y});
    }
  }
  return Region::from_outlines(outlines, FillRule::positive, context);
}

}  // namespace cleave
