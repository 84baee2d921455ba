// A skin is a set of triangles that lie over one another within a thin slab. Any other triangles in
// the slab with the same outline can take their place, and the surface stays closed. So we add up
// their edges, look at what is left along an axis, and fill it once for each time that it winds
// round a point. Where sheets faced opposite ways, nothing is left, whatever their triangles were.
//
//      ________________                 _____
//           ______________      ->                      ___
//
// Seen along the axis, the outline may touch or cross itself, so it is first snap rounded there.
// Each bend in it is made up for by a sliver, which keeps skins independent of each other and of
// their neighbours. The slivers are for snap() to remove.
#include "rounding/skins.hpp"

#include <climits>

#include "exact/rounding.hpp"
#include "geometry/orientation.hpp"
#include "mesh/edge_rings.hpp"
#include "rounding/slab.hpp"
#include "rounding/tiling.hpp"

namespace cleave {
namespace {

// The point of the segment a, b that lies on the line c, d as seen along `axis`.
Point crossing_point(const Point& a, const Point& b, const Point& c, const Point& d, int axis) {
  return nearest_point([&]<class N>() {
    const Triple<N> start = lift<N>(c), along = lift<N>(d) - start;
    const N p = cross_along(along, lift<N>(a) - start, axis),
            q = cross_along(along, lift<N>(b) - start, axis);
    return Homogeneous<N>{scaled(lift<N>(b), p) - scaled(lift<N>(a), q), p - q};
  });
}

// What a skin must know of the whole surface.
struct Surroundings {
  Faces faces;
  std::span<const FaceOrigin> kinds;
  EdgeRings rings;
  Vector<std::uint32_t> slab_of;  // For each face, or no_index.
  Vector<std::uint8_t> shared;    // For each vertex, whether its faces differ in that.

  Surroundings(const Faces& surface, std::span<const FaceOrigin> face_kinds,
               std::span<const Slab> slabs, Job& job)
      : faces(surface),
        kinds(face_kinds),
        rings(faces.triangles, faces.vertices.size(), job),
        slab_of(faces.size(), no_index),
        shared(faces.vertices.size(), 0) {
    Vector<std::uint32_t> owners(faces.vertices.size(), no_index);
    for (std::uint32_t slab = 0; slab < slabs.size(); ++slab) {
      for (const std::uint32_t face : slabs[slab].faces) {
        slab_of[face] = slab;
        for (const std::uint32_t vertex : faces.triangles[face]) owners[vertex] = slab;
      }
    }
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
      for (const std::uint32_t vertex : faces.triangles[face]) {
        if (owners[vertex] != slab_of[face]) shared[vertex] = 1;
      }
    }
  }

  // Whether the edge must stay an edge, because faces of other slabs or kinds have it.
  [[nodiscard]] bool is_seam(HalfEdge side) const {
    const std::uint32_t face = face_of(side), other = face_of(rings.next(side));
    return slab_of[face] != slab_of[other] || (!kinds.empty() && kinds[face] != kinds[other]);
  }
};

// The triangles of one slab, and what they add up to. Its points have numbers of their own.
class Skin {
 public:
  Skin(const Surroundings& all, const Slab& slab, Precision precision, Job& job)
      : faces_(all.faces),
        members_(slab.faces),
        axis_(slab.axis),
        precision_(precision),
        job_(job),
        move_(slab.thickness) {
    for (const std::uint32_t face : members_) {
      numbers_.append_range(faces_.triangles[face]);
    }
    numbers_ = each_once(std::move(numbers_));
    for (const std::uint32_t vertex : numbers_) add_point(faces_.vertices[vertex]);
    for (const std::uint32_t face : members_) {
      for (const HalfEdge side : sides_of(face)) {
        Edge edge = edge_at(faces_.triangles, side);
        const bool is_shared = all.shared[edge[0]] != 0;
        for (std::uint32_t& end : edge) {
          end = std::ranges::lower_bound(numbers_, end) - numbers_.begin();
        }
        strands_.push_back({{edge, 1}, face, all.is_seam(side)});
        if (is_shared) strands_.push_back({{{edge[0], edge[0]}, 0}, face, true});
      }
    }
    add_up();
  }

  // Returns whether the outline has come to meet itself only in its corners.
  bool untangle() {
    constexpr int most_passes = 32;
    for (int pass = 0; pass < most_passes; ++pass) {
      merge_points();
      if (!bend_at_near_points() && !bend_at_crossings()) return true;
    }
    return false;
  }

  // Appends the triangles that take the skin's place.
  void add_to(Snapped& mesh) {
    for (std::size_t i = numbers_.size(); i < points_.size(); ++i) {
      numbers_.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back(points_[i]);
    }
    double earlier = 0;
    for (const std::uint32_t face : members_) {
      earlier = std::max(earlier, mesh.descendants[face].move);
    }
    const auto add = [&](const Tile& tile, std::uint32_t face) {
      const auto [a, b, c] = tile.corners;
      Triangle triangle = {numbers_[a], numbers_[b], numbers_[c]};
      if (tile.winding < 0) reverse(triangle);
      for (int i = 0; i < std::abs(tile.winding); ++i) {
        mesh.add(triangle, {mesh.descendants[face].face, earlier + move_});
      }
    };
    Vector<Box> boxes;
    for (const std::uint32_t face : members_) boxes.push_back(box_around(faces_[face]));
    const BoxTree tree(std::move(boxes), &job_);
    Vector<Border> borders;
    for (const Strand& strand : strands_) borders.push_back(strand.border);
    for (const Tile& tile : tiles_within(borders, shadows_, axis_, job_)) {
      add(tile, member_under(tile, tree));
    }
    for (const auto& [sliver, face] : slivers_) {
      // A seam gets two that cancel, so that snap() still bends it for the other faces too.
      add({sliver.corners, sliver.winding != 0 ? sliver.winding : 1}, face);
      if (sliver.winding == 0) add({sliver.corners, -1}, face);
    }
    mesh.changes += 1 + slivers_.size();
  }

 private:
  struct Strand {
    Border border;
    std::uint32_t face;  // One that it is an edge of.
    bool is_seam;        // If so, it stays even with no jump, or no length.
  };

  std::uint32_t add_point(const Point& point) {
    points_.push_back(point);
    shadows_.push_back(point);
    shadows_.back()[axis_] = 0;
    return static_cast<std::uint32_t>(points_.size() - 1);
  }

  void add_up() {
    std::ranges::stable_sort(strands_, {}, [](const Strand& s) { return key_of(s.border.edge); });
    Vector<Strand> sums;
    for (const Strand& strand : strands_) {
      const auto& [edge, jump] = strand.border;
      if (sums.empty() || key_of(sums.back().border.edge) != key_of(edge)) {
        sums.push_back(strand);
        continue;
      }
      Strand& sum = sums.back();
      sum.border.jump += edge == sum.border.edge ? jump : -jump;
      sum.is_seam |= strand.is_seam;
    }
    std::erase_if(sums, [](const Strand& sum) {
      return !sum.is_seam && (sum.border.jump == 0 || sum.border.edge[0] == sum.border.edge[1]);
    });
    strands_ = std::move(sums);
  }

  [[nodiscard]] NearPoints ends(double spacings) const {
    Vector<std::uint32_t> chosen;
    for (const Strand& strand : strands_) {
      chosen.append_range(strand.border.edge);
    }
    return {shadows_, std::move(chosen), {precision_, spacings}, job_};
  }

  // The strand goes on from `stop`, and the piece before that is added.
  void bend(std::size_t strand, std::uint32_t stop) {
    Strand piece = strands_[strand];
    const auto [from, to] = piece.border.edge;
    slivers_.push_back({{{from, to, stop}, piece.border.jump}, piece.face});
    piece.border.edge[1] = strands_[strand].border.edge[0] = stop;
    strands_.push_back(piece);
  }

  // Of points that hide each other, the first takes all strands. As the strands form loops, the
  // slivers' edges between such points cancel.
  void merge_points() {
    const NearPoints points = ends(0);
    for (auto& [border, face, is_seam] : strands_) {
      for (std::uint32_t& end : border.edge) {
        std::uint32_t first = end;
        points.for_each_near(shadows_[end], [&](std::uint32_t i) { first = std::min(first, i); });
        if (first == end) continue;
        slivers_.push_back({{{border.edge[0], border.edge[1], first}, border.jump}, face});
        end = first;
      }
    }
    add_up();
  }

  bool bend_at_near_points() {
    const NearPoints points = ends(1);
    const std::size_t count = strands_.size();
    double move = 0;
    for (std::size_t strand = 0; strand < count; ++strand) {
      job_.checkpoint();
      const auto [from, to] = strands_[strand].border.edge;
      const std::uint32_t stop = points.stop_for({from, to});
      if (stop == no_index) continue;
      move = std::max(move, gap_to_line(shadows_[from], shadows_[to], shadows_[stop]));
      bend(strand, stop);
    }
    move_ += 2 * move;
    return strands_.size() > count;
  }

  bool bend_at_crossings() {
    Vector<Box> boxes;
    for (const Strand& strand : strands_) {
      const auto [from, to] = strand.border.edge;
      boxes.push_back(box_around(std::array{shadows_[from], shadows_[to]}));
    }
    const BoxTree tree(boxes, &job_);
    Vector<Vector<std::uint32_t>> stops(boxes.size());
    double spacing = 0;
    for (std::uint32_t strand = 0; strand < boxes.size(); ++strand) {
      job_.checkpoint();
      tree.for_each_meeting(boxes[strand], [&](std::uint32_t other) {
        const Edge &e = strands_[strand].border.edge, &f = strands_[other].border.edge;
        if (other <= strand || !straddles(e, f) || !straddles(f, e)) return;
        const Point point =
            crossing_point(points_[e[0]], points_[e[1]], points_[f[0]], points_[f[1]], axis_);
        stops[strand].push_back(add_point(nearest_in(precision_, point)));
        stops[other].push_back(stops[strand].back());
        spacing = std::max(spacing, spacing_at(max_norm(point), precision_));
      });
    }
    for (std::size_t strand = 0; strand < stops.size(); ++strand) {
      const auto [from, to] = strands_[strand].border.edge;
      const Point along = shadows_[to] - shadows_[from];
      const int u = dominant_axis(along), v = 3 - u - axis_;
      std::ranges::stable_sort(stops[strand], {}, [&](std::uint32_t stop) {
        return std::pair(sign_of(along[u]) * shadows_[stop][u],
                         sign_of(along[v]) * shadows_[stop][v]);
      });
      for (const std::uint32_t stop : stops[strand]) bend(strand, stop);
    }
    move_ += spacing;
    return spacing > 0;
  }

  [[nodiscard]] bool straddles(const Edge& edge, const Edge& line) const {
    const auto side = [&](std::uint32_t end) {
      return orient2d(shadows_[line[0]], shadows_[line[1]], shadows_[end], axis_);
    };
    return side(edge[0]) * side(edge[1]) < 0;
  }

  // The first member that faces as the tile does and holds its middle, or else one nearby.
  [[nodiscard]] std::uint32_t member_under(const Tile& tile, const BoxTree& tree) const {
    const auto [a, b, c] = tile.corners;
    const Point middle = centroid_of({points_[a], points_[b], points_[c]});
    std::pair<int, std::uint32_t> best = {INT_MAX, members_[0]};
    tree.for_each_meeting(widened({middle, middle}, move_), [&](std::uint32_t item) {
      const Corners p = faces_[members_[item]];
      const int facing = orient2d(p[0], p[1], p[2], axis_);
      int faults = facing * tile.winding > 0 ? 0 : 1;
      for (int k = 0; k < 3; ++k) {
        faults += orient2d(p[k], p[next_axis(k)], middle, axis_) == -facing ? 2 : 0;
      }
      best = std::min(best, {faults, members_[item]});
    });
    return best.second;
  }

  Faces faces_;
  std::span<const std::uint32_t> members_;
  int axis_;
  Precision precision_;
  Job& job_;
  Vector<std::uint32_t> numbers_;   // Of each point, in the mesh.
  Vector<Point> points_, shadows_;  // A shadow is 0 along the axis.
  Vector<Strand> strands_;
  Vector<std::pair<Tile, std::uint32_t>> slivers_;
  double move_;  // Across the slab, and by the bends.
};

}  // namespace

Vector<std::uint32_t> cancel_skins(Snapped& mesh, std::span<const std::uint32_t> broken,
                                   std::span<const FaceOrigin> kinds, const Reach& reach,
                                   Job& job) {
  const Vector<Slab> slabs = slabs_at(mesh.faces(), broken, reach, job);
  if (slabs.empty()) return {broken.begin(), broken.end()};
  const Snapped before = mesh;
  const Faces faces = before.faces();
  Vector<std::uint8_t> gone(faces.size(), 0);
  const Surroundings surroundings(faces, kinds, slabs, job);
  for (const Slab& slab : slabs) {
    Skin skin(surroundings, slab, reach.precision, job);
    if (!skin.untangle()) continue;
    skin.add_to(mesh);
    for (const std::uint32_t face : slab.faces) gone[face] = 1;
  }
  Vector<std::uint8_t> suspect(mesh.triangles.size(), 1);
  std::fill_n(suspect.begin(), faces.size(), 0);
  for (const std::uint32_t face : broken) suspect[face] = 1;
  Vector<std::uint32_t> suspects;
  std::uint32_t kept = 0;
  for (std::uint32_t face = 0; face < suspect.size(); ++face) {
    if (face < gone.size() && gone[face] != 0) continue;
    if (suspect[face] != 0) suspects.push_back(kept);
    mesh.triangles[kept] = mesh.triangles[face];
    mesh.descendants[kept++] = mesh.descendants[face];
  }
  mesh.triangles.resize(kept);
  mesh.descendants.resize(kept);
  return suspects;
}

}  // namespace cleave
