// Each step changes all faces at a vertex or an edge alike, so the surface stays closed whatever
// else it does. Crossings that are left, or new, are for the caller to resolve.
//
// One pass bends an edge through one vertex, so a strip of slivers takes several to zip up.
#include "rounding/snap.hpp"

#include <numeric>
#include <optional>

#include "mesh/disjoint_sets.hpp"
#include "mesh/edge_rings.hpp"

namespace cleave {
namespace {

class SnapPass {
 public:
  SnapPass(Snapped& mesh, std::span<const std::uint32_t> suspects, const Reach& reach, Job& job)
      : mesh_(mesh), suspects_(suspects), reach_(reach), job_(job) {}

  void run() && {
    merge_vertices();
    find_stops();
    const Vector<Triangle> triangles = std::exchange(mesh_.triangles, {});
    const Vector<Descendant> descendants = std::exchange(mesh_.descendants, {});
    for (std::uint32_t face = 0; face < triangles.size(); ++face) {
      add_pieces(face, triangles[face], descendants[face]);
    }
  }

 private:
  [[nodiscard]] const Point& at(std::uint32_t vertex) const { return mesh_.vertices[vertex]; }

  [[nodiscard]] NearPoints suspect_corners() const {
    Vector<std::uint32_t> corners;
    for (const std::uint32_t face : suspects_) {
      corners.append_range(mesh_.triangles[face]);
    }
    return {mesh_.vertices, std::move(corners), reach_, job_};
  }

  // Input vertices have the lower numbers, so new ones go to them.
  void merge_vertices() {
    const NearPoints corners = suspect_corners();
    Vector<std::uint32_t> targets(mesh_.vertices.size());
    std::ranges::iota(targets, 0U);
    for (const std::uint32_t vertex : corners.chosen()) {
      job_.checkpoint();
      corners.for_each_near(at(vertex), [&](std::uint32_t other) {
        if (targets[other] == other) targets[vertex] = std::min(targets[vertex], other);
      });
      mesh_.changes += targets[vertex] != vertex ? 1 : 0;
    }
    mesh_.add_moves([&](std::uint32_t vertex) { return at(targets[vertex]) - at(vertex); });
    for (Triangle& triangle : mesh_.triangles) {
      for (std::uint32_t& corner : triangle) corner = targets[corner];
    }
  }

  void find_stops() {
    const NearPoints corners = suspect_corners();
    const EdgeRings rings(mesh_.triangles, mesh_.vertices.size(), job_);
    stops_.assign(rings.size(), no_index);
    Vector<std::uint8_t> done(rings.size(), 0);
    for (const std::uint32_t face : suspects_) {
      job_.checkpoint();
      for (HalfEdge side : sides_of(face)) {
        const Edge edge = edge_at(mesh_.triangles, side);
        if (done[side] != 0 || edge[0] == edge[1]) continue;
        const std::uint32_t stop = corners.stop_for(edge);
        mesh_.changes += stop != no_index ? 1 : 0;
        for (; done[side] == 0; side = rings.next(side)) {
          done[side] = 1;
          stops_[side] = stop;
        }
      }
    }
  }

  // The face with its stops, fanned from one of them so that no piece lies along an edge. That on
  // the longest edge is taken, which halves the length of a sliver.
  void add_pieces(std::uint32_t face, const Triangle& triangle, Descendant descendant) {
    std::array<std::uint32_t, 6> corners;
    std::size_t size = 0;
    int hub_side = -1;
    double move = 0, longest = 0;
    for (int k = 0; k < 3; ++k) {
      corners[size++] = triangle[k];
      const std::uint32_t stop = stops_[3 * face + k];
      if (stop == no_index) continue;
      corners[size++] = stop;
      const Point &from = at(triangle[k]), &to = at(triangle[next_axis(k)]);
      if (max_norm(to - from) > longest) hub_side = k;
      longest = std::max(longest, max_norm(to - from));
      move = std::max(move, gap_to_line(from, to, at(stop)));
    }
    descendant.move += move;
    const std::span outline(corners.data(), size);
    std::uint32_t hub = triangle[0];
    if (hub_side >= 0) {
      hub = stops_[3 * face + hub_side];
      const Corners p = {at(triangle[hub_side]), at(triangle[next_axis(hub_side)]),
                         at(triangle[last_axis(hub_side)])};
      if (const std::optional<Point> inner = better_hub(p, outline, at(hub))) {
        hub = static_cast<std::uint32_t>(mesh_.vertices.size());
        mesh_.vertices.push_back(*inner);
        descendant.move += spacing_at(max_norm(*inner), reach_.precision);
      }
    }
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint32_t a = outline[i], b = outline[(i + 1) % size];
      if (a != b && a != hub && b != hub) mesh_.add({hub, a, b}, descendant);
    }
  }

  // If the far corner sees the edge at a very flat angle, a fan from `stop`, on the first edge,
  // makes new slivers for ever. A new point halfway across the triangle from there does not.
  [[nodiscard]] std::optional<Point> better_hub(const Corners& p,
                                                std::span<const std::uint32_t> outline,
                                                const Point& stop) const {
    const int slivers = count_slivers(outline, stop);
    if (slivers == 0) return std::nullopt;
    const int axis = dominant_axis(p[1] - p[0]);
    double share = 1;
    for (const Point& end : {p[0], p[1]}) {
      const double ratio = (stop[axis] - end[axis]) / (p[2][axis] - end[axis]);
      if (ratio > 0) share = std::min(share, ratio);
    }
    const Point step = scaled(offset_from_line(p[0], p[1], p[2]), share / 2);
    const Point inner = nearest_in(reach_.precision, stop + step);
    const bool has_room = max_norm(step) > 2 * reach_.in({inner, inner}) && !is_sliver(p, reach_);
    return has_room && count_slivers(outline, inner) < slivers ? std::optional(inner)
                                                               : std::nullopt;
  }

  [[nodiscard]] int count_slivers(std::span<const std::uint32_t> outline, const Point& hub) const {
    int count = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Point &a = at(outline[i]), &b = at(outline[(i + 1) % outline.size()]);
      count += a != hub && b != hub && is_sliver({hub, a, b}, reach_) ? 1 : 0;
    }
    return count;
  }

  Snapped& mesh_;
  std::span<const std::uint32_t> suspects_;
  const Reach& reach_;
  Job& job_;
  Vector<std::uint32_t> stops_;  // For each half-edge, the vertex that it is bent through.
};

// The slivers that hang together with an `involved` vertex. Their corners become involved.
Vector<std::uint32_t> slivers_at(const Faces& faces, Vector<std::uint8_t>& involved,
                                 const Reach& reach) {
  Vector<std::uint32_t> slivers;
  DisjointSets strips(faces.vertices.size());
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    if (!is_sliver(faces[face], reach)) continue;
    slivers.push_back(face);
    for (const int k : {1, 2}) strips.join(faces.triangles[face][0], faces.triangles[face][k]);
  }
  for (const std::uint32_t face : slivers) {
    for (const std::uint32_t vertex : faces.triangles[face])
      involved[strips.find(vertex)] |= involved[vertex];
  }
  std::erase_if(slivers, [&](std::uint32_t face) {
    return involved[strips.find(faces.triangles[face][0])] == 0;
  });
  for (const std::uint32_t face : slivers) {
    for (const std::uint32_t vertex : faces.triangles[face]) involved[vertex] = 1;
  }
  return slivers;
}

}  // namespace

void snap(Snapped& mesh, std::span<const std::uint32_t> suspects, const Reach& reach, Job& job) {
  constexpr int most_passes = 10;
  Vector<std::uint8_t> involved(mesh.vertices.size(), 0);
  for (const std::uint32_t face : suspects) {
    for (const std::uint32_t vertex : mesh.triangles[face]) involved[vertex] = 1;
  }
  SnapPass(mesh, suspects, reach, job).run();
  for (int pass = 1; pass < most_passes; ++pass) {
    involved.resize(mesh.vertices.size(), 1);
    const Vector<std::uint32_t> slivers = slivers_at(mesh.faces(), involved, reach);
    if (slivers.empty()) break;
    const std::size_t before = mesh.changes;
    SnapPass(mesh, slivers, reach, job).run();
    if (mesh.changes == before) break;
  }
}

}  // namespace cleave
