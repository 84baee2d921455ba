// The exact boundary is clean, and only the triangles with an inexact vertex or new corners have
// moved. The rounded one is clean too if:
//
//   1. no moved triangle is flat, or in contact with another of the band;
//   2. no moved triangle comes near a triangle outside the band;
//   3. each shell still has the outside in front of it.
//
// Without contacts, the winding number is the same all along a shell. It cannot have changed on one
// that reaches outside the band, by 2; and on the others it is counted.
#include "rounding/band.hpp"

#include "geometry/orientation.hpp"
#include "mesh/fans.hpp"
#include "mesh/self_contact.hpp"
#include "mesh/star_shape.hpp"
#include "rounding/bystanders.hpp"
#include "rounding/shell_nesting.hpp"

namespace cleave {
namespace {

// The last triangles of a mesh, on vertices of their own. The mesh's last vertices come first.
struct Band {
  Vector<Point> vertices;
  std::span<const Triangle> triangles;
  Vector<Triangle> renumbered;  // Holds them, unless they keep the numbers of the mesh.
  // For each triangle. Besides those that moved, any that was cut is suspect: see
  // may_cross_exactly().
  Vector<std::uint8_t> moved, suspect;

  Band(const Boundary& boundary, std::uint32_t first_triangle, std::uint32_t first_vertex) {
    const Mesh& mesh = boundary.mesh;
    const std::size_t own = mesh.vertices.size() - first_vertex;
    const std::size_t most_others =
        first_vertex == 0 ? 0 : 2 * boundary.whole.seam().triangles.size();
    vertices.reserve(own + most_others);
    for (const Vec3& vertex : std::span(mesh.vertices).subspan(first_vertex)) {
      vertices.push_back(to_point(vertex));
    }
    IndexTable table(most_others);
    Vector<std::uint32_t> others;
    others.reserve(most_others);
    const auto local = [&](std::uint32_t vertex) {
      if (vertex >= first_vertex) return vertex - first_vertex;
      const auto next = static_cast<std::uint32_t>(others.size());
      const std::uint32_t index = table.intern(
          mix_hash(0, vertex), next, [&](std::uint32_t other) { return others[other] == vertex; });
      if (index == next) {
        others.push_back(vertex);
        vertices.push_back(to_point(mesh.vertices[vertex]));
      }
      return static_cast<std::uint32_t>(own + index);
    };
    const auto inexact = [&](std::uint32_t vertex) {
      return vertex < boundary.first_rim ? boundary.all_inexact
                                         : boundary.inexact[vertex - boundary.first_rim] != 0;
    };
    triangles = std::span(mesh.triangles).subspan(first_triangle);
    if (first_vertex != 0) {
      renumbered.resize(triangles.size());
      std::ranges::transform(triangles, renumbered.begin(), [&](const Triangle& t) {
        return Triangle{local(t[0]), local(t[1]), local(t[2])};
      });
      triangles = renumbered;
    }
    moved.resize(triangles.size());
    suspect.resize(triangles.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      const auto [a, b, c] = mesh.triangles[first_triangle + i];

      moved[i] = inexact(a) || inexact(b) || inexact(c) ? 1 : 0;
      suspect[i] = moved[i] != 0 || std::min({a, b, c}) >= boundary.first_rim ? 1 : 0;
    }
    std::size_t at = boundary.first_band - first_triangle;
    for (const std::uint8_t redrawn : boundary.redrawn) {
      moved[at] |= redrawn;
      suspect[at++] |= redrawn;
    }
  }

  [[nodiscard]] Faces faces() const { return {vertices, triangles}; }

  [[nodiscard]] bool any_flat() const {
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      const auto [a, b, c] = triangles[i];
      if (moved[i] != 0 && collinear(vertices[a], vertices[b], vertices[c])) return true;
    }
    return false;
  }

  // Faces that share an edge by index are not in contact, even if they have changed places.
  [[nodiscard]] bool any_moved_in_a_crowd(const EdgeRings& rings) const {
    for (HalfEdge side = 0; side < rings.size() && !rings.all_twins(); ++side) {
      if (rings.is_crowded(side) && moved[face_of(side)] != 0) return true;
    }
    return false;
  }
};

// Where three sheets meet in a line, a cut face may pass through another. One of the three then
// lies across no axis.
bool may_cross_exactly(const Boundary& boundary) {
  const Mesh& mesh = boundary.mesh;
  return boundary.has_inner_cuts &&
         std::ranges::any_of(mesh.triangles, [&](const Triangle& triangle) {
           const Vec3 &a = mesh.vertices[triangle[0]], &b = mesh.vertices[triangle[1]],
                      &c = mesh.vertices[triangle[2]];
           return (a.x != b.x || a.x != c.x) && (a.y != b.y || a.y != c.y) &&
                  (a.z != b.z || a.z != c.z);
         });
}

}  // namespace

bool finish_if_clean(Boundary& boundary, double move, const Tree& tree, Job& job) {
  Mesh& mesh = boundary.mesh;
  if (mesh.triangles.empty()) return true;
  const Box& bounds = tree.node()->bounds;

  const bool moved = !boundary.is_exact();
  const bool searched = moved || may_cross_exactly(boundary);
  // A few triangles cost less in the band than a search for them does.
  const bool everything =
      boundary.all_inexact || boundary.whole.any_pinched() ||
      (searched && (std::size_t{6} * boundary.first_band < mesh.triangles.size() ||
                    !can_rule_out_bystanders(bounds, move)));
  const std::uint32_t first_triangle = everything ? 0 : boundary.first_band,
                      first_vertex = everything ? 0 : boundary.first_rim;
  if (first_triangle == mesh.triangles.size()) return true;

  const Band band(boundary, first_triangle, first_vertex);
  if (first_triangle == 0 && is_star_shaped(band.faces(), job)) return true;
  if (band.any_flat()) return false;
  std::optional<Fans> fans;
  bool apart = true, nested = true, clear = true;
  const bool worth_tasks = band.triangles.size() > 300;
  const auto use_rings = [&](const EdgeRings& rings) {
    const auto shells = [&] {
      return ShellVolumes(band.faces(), rings, 1 / max_norm(bounds.size()), job);
    };
    nested = !moved || (!band.any_moved_in_a_crowd(rings) &&
                        shells_face_outwards(shells(), mesh, first_triangle, job));
    fans.emplace(band.faces(), rings, job,
                 static_cast<std::uint32_t>(mesh.vertices.size() - first_vertex));
  };
  const auto search_band = [&] {
    if (!searched) return use_rings(EdgeRings(band.triangles, band.vertices.size(), job));
    apart =
        find_self_contacts(band.faces(), first_triangle > 0, job, band.suspect, use_rings).empty();
  };
  const bool has_bystanders = searched && first_triangle > 0;
  job.fork(worth_tasks && has_bystanders, search_band, [&] {
    clear = !has_bystanders ||
            clears_bystanders(band.faces(), band.suspect, move, tree, boundary.whole, job);
  });
  if (!apart || !nested || !clear) return false;
  fans->separate(mesh, first_triangle, first_vertex);
  return true;
}

}  // namespace cleave
