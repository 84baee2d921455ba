// Each step changes all faces at a vertex or an edge alike, so the surface stays closed whatever
// else it does. Crossings that are left, or new, are for the caller to resolve.
//
// One pass bends an edge through one vertex, so a strip of slivers takes several to zip up.
#include "rounding/snap.hpp"

#include <numeric>

#include "mesh/box_tree.hpp"
#include "mesh/disjoint_sets.hpp"
#include "mesh/edge_rings.hpp"
#include "rounding/grid.hpp"

namespace cleave {
namespace {

// Where a point lies against a segment: how far along it, and how far off along any axis.
struct Foot {
  double share, gap;

  Foot(const Point& from, const Point& to, const Point& point) {
    const Point along = to - from, offset = point - from;
    const int axis = dominant_axis(along);
    share = offset[axis] / along[axis];
    gap = max_norm(offset - scaled(along, share));
  }
};

class SnapPass {
 public:
  SnapPass(Snapped& mesh, std::span<const std::uint32_t> suspects, const SnapOptions& options,
           Job& job)
      : mesh_(mesh),
        suspects_(suspects),
        options_(options),
        job_(job),
        corners_(corners_of(mesh, suspects)),
        tree_(boxes_of(mesh, corners_), &job),
        targets_(mesh.vertices.size()),
        moves_(mesh.vertices.size(), 0) {}

  void run() && {
    std::iota(targets_.begin(), targets_.end(), 0U);
    merge_vertices();
    find_stops(suspects_);
    const Vector<Triangle> triangles = std::exchange(mesh_.triangles, {});
    const Vector<Descendant> descendants = std::exchange(mesh_.descendants, {});
    for (std::uint32_t face = 0; face < triangles.size(); ++face) {
      add_pieces(face, triangles[face], descendants[face]);
    }
  }

 private:
  static Vector<std::uint32_t> corners_of(const Snapped& mesh,
                                          std::span<const std::uint32_t> faces) {
    Vector<std::uint32_t> corners;
    for (const std::uint32_t face : faces) {
      corners.insert(corners.end(), mesh.triangles[face].begin(), mesh.triangles[face].end());
    }
    std::ranges::sort(corners);
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    return corners;
  }

  static Vector<Box> boxes_of(const Snapped& mesh, std::span<const std::uint32_t> vertices) {
    Vector<Box> boxes;
    for (const std::uint32_t v : vertices) boxes.push_back({mesh.vertices[v], mesh.vertices[v]});
    return boxes;
  }

  [[nodiscard]] const Point& at(std::uint32_t vertex) const { return mesh_.vertices[vertex]; }

  // Input vertices have the lower numbers, so new ones go to them.
  void merge_vertices() {
    for (const std::uint32_t vertex : corners_) {
      job_.checkpoint();
      const double spacing = spacing_at(max_norm(at(vertex)), options_.precision);
      std::uint32_t& target = targets_[vertex];
      tree_.for_each_meeting(widened({at(vertex), at(vertex)}, options_.reach * spacing),
                             [&](std::uint32_t item) {
                               const std::uint32_t other = corners_[item];
                               if (targets_[other] == other) target = std::min(target, other);
                             });
      Point place = at(target);
      if (target == vertex && options_.grid != 0) {
        for (double& value : place) value = on_grid(value, options_.grid * spacing);
      }
      moves_[vertex] = max_norm(place - at(vertex));
      mesh_.changes += target != vertex || moves_[vertex] > 0 ? 1 : 0;
      mesh_.vertices[vertex] = place;
    }
  }

  // The vertex too near the edge that is nearest its middle, or no_index.
  std::uint32_t stop_for(const Edge& edge) {
    const Box box = box_around(std::array{at(edge[0]), at(edge[1])});
    const double reach = options_.reach * spacing_at(box, options_.precision);
    std::uint32_t stop = no_index;
    double best = 0.5;
    tree_.for_each_meeting(widened(box, reach), [&](std::uint32_t item) {
      const std::uint32_t vertex = corners_[item];
      if (targets_[vertex] != vertex || vertex == edge[0] || vertex == edge[1]) return;
      const Foot foot(at(edge[0]), at(edge[1]), at(vertex));
      if (!(foot.gap <= reach && std::abs(foot.share - 0.5) < best)) return;
      stop = vertex;
      best = std::abs(foot.share - 0.5);
    });
    mesh_.changes += stop != no_index ? 1 : 0;
    return stop;
  }

  void find_stops(std::span<const std::uint32_t> suspects) {
    for (Triangle& triangle : mesh_.triangles) {
      double move = 0;
      for (std::uint32_t& corner : triangle)
        move = std::max(move, moves_[std::exchange(corner, targets_[corner])]);
      mesh_.descendants[&triangle - mesh_.triangles.data()].move += move;
    }
    const EdgeRings rings(mesh_.triangles, mesh_.vertices.size(), job_);
    stops_.assign(rings.size(), no_index);
    Vector<std::uint8_t> done(rings.size(), 0);
    for (const std::uint32_t face : suspects) {
      job_.checkpoint();
      for (HalfEdge side : sides_of(face)) {
        const Edge edge = edge_at(mesh_.triangles, side);
        if (done[side] != 0 || edge[0] == edge[1]) continue;
        for (const std::uint32_t stop = stop_for(edge); done[side] == 0; side = rings.next(side)) {
          done[side] = 1;
          stops_[side] = stop;
        }
      }
    }
  }

  // The face with its stops, fanned from the first of them so that no piece lies along an edge.
  void add_pieces(std::uint32_t face, const Triangle& triangle, Descendant descendant) {
    std::array<std::uint32_t, 6> outline;
    std::size_t size = 0, hub = 0;
    double move = 0;
    for (int k = 0; k < 3; ++k) {
      outline[size++] = triangle[k];
      const std::uint32_t stop = stops_[3 * face + k];
      if (stop == no_index) continue;
      if (hub == 0) hub = size;
      outline[size++] = stop;
      move = std::max(move, Foot(at(triangle[k]), at(triangle[next_axis(k)]), at(stop)).gap);
    }
    for (std::size_t i = 1; i + 1 < size; ++i) {
      const std::uint32_t a = outline[hub], b = outline[(hub + i) % size],
                          c = outline[(hub + i + 1) % size];
      if (a == b || b == c || c == a) continue;
      mesh_.triangles.push_back({a, b, c});
      mesh_.descendants.push_back({descendant.face, descendant.move + move});
    }
  }

  Snapped& mesh_;
  std::span<const std::uint32_t> suspects_;
  const SnapOptions& options_;
  Job& job_;
  Vector<std::uint32_t> corners_;  // Of the suspect faces; the items of tree_.
  BoxTree tree_;
  Vector<std::uint32_t> targets_;  // For each vertex, the one that takes its place.
  Vector<double> moves_;           // For each vertex.
  Vector<std::uint32_t> stops_;    // For each half-edge, the vertex that it is bent through.
};

bool is_sliver(const Corners& p, const SnapOptions& options) {
  const Box box = box_around(p);
  const int k =
      dominant_axis({max_norm(p[1] - p[0]), max_norm(p[2] - p[1]), max_norm(p[0] - p[2])});
  return !(Foot(p[k], p[next_axis(k)], p[last_axis(k)]).gap >
           options.reach * spacing_at(box, options.precision));
}

// The slivers that hang together with an `involved` vertex. Their corners become involved.
Vector<std::uint32_t> slivers_at(const Faces& faces, Vector<std::uint8_t>& involved,
                                 const SnapOptions& options) {
  Vector<std::uint32_t> slivers;
  DisjointSets strips(faces.vertices.size());
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    if (!is_sliver(faces[face], options)) continue;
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

Snapped snap(const Faces& faces, std::span<const std::uint32_t> broken, const SnapOptions& options,
             Job& job) {
  constexpr int most_passes = 10;
  Snapped mesh(faces);
  Vector<std::uint8_t> involved(faces.vertices.size(), 0);
  for (const std::uint32_t face : broken) {
    for (const std::uint32_t vertex : faces.triangles[face]) involved[vertex] = 1;
  }
  SnapPass(mesh, broken, options, job).run();
  const SnapOptions no_grid = {options.precision, options.reach, 0};
  for (int pass = 1; pass < most_passes; ++pass) {
    const Vector<std::uint32_t> slivers = slivers_at(mesh.faces(), involved, options);
    if (slivers.empty()) break;
    const std::size_t before = mesh.changes;
    SnapPass(mesh, slivers, no_grid, job).run();
    if (mesh.changes == before) break;
  }
  return mesh;
}

}  // namespace cleave
