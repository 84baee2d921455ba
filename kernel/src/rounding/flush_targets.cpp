#include "rounding/flush_targets.hpp"

#include "rounding/grid.hpp"
#include "rounding/nudge.hpp"
#include "runtime/grouped.hpp"

namespace cleave {
namespace {

constexpr std::size_t items_per_task = 1024;

double length_of(const Point& v) { return dot(v, unit_vector(v)); }

// The largest distance of `face` from the plane of `other`, over the part of it that lies above or
// below `other` widened by `margin`. It is infinite if there is no such part.
double gap_over(const Corners& face, const Corners& other, const Point& normal, double margin) {
  std::array<Point, 24> polygon, clipped;
  std::size_t size = 0;
  for (const Point& corner : face) polygon[size++] = corner - other[0];
  for (int k = 0; k < 3; ++k) {
    const Point inward = cross(normal, unit_vector(other[next_axis(k)] - other[k]));
    const double edge = dot(inward, other[k] - other[0]) - margin;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const Point &p = polygon[i], &q = polygon[(i + 1) % size];
      const double from = dot(inward, p) - edge, to = dot(inward, q) - edge;
      if (from >= 0) clipped[kept++] = p;
      if ((from >= 0) != (to >= 0)) clipped[kept++] = p + scaled(q - p, from / (from - to));
    }
    std::copy_n(clipped.begin(), size = kept, polygon.begin());
  }
  double gap = size == 0 ? infinity : 0;
  for (std::size_t i = 0; i < size; ++i) gap = std::max(gap, std::abs(dot(normal, polygon[i])));
  return gap;
}

}  // namespace

Vector<FlushPair> FlushTargets::pairs_with(const Faces& faces, double margin) const {
  constexpr double least_cosine = 0.999;
  Vector<FlushPair> pairs;
  for (const std::uint32_t operand : earlier_) {
    const OperandMesh& other = *meshes_[operand];
    Vector<Vector<FlushPair>> found((faces.size() + items_per_task - 1) / items_per_task);
    job_.for_chunks(faces.size(), items_per_task, [&](std::size_t begin, std::size_t end) {
      for (auto face = static_cast<std::uint32_t>(begin); face < end; ++face) {
        job_.checkpoint();
        const Corners p = faces[face];
        const Point own_normal = unit_normal_of(p);
        other.boxes.for_each_meeting(widened(box_around(p), tolerance_), [&](std::uint32_t item) {
          const Corners q = other.faces()[item];
          const Point normal = unit_normal_of(q);
          const double cosine = dot(own_normal, normal);
          if (std::abs(cosine) < least_cosine) return;
          const double gap = gap_over(p, q, normal, margin);
          if (gap <= tolerance_)
            found[begin / items_per_task].push_back({face, operand, item, gap, cosine > 0});
        });
      }
    });
    for (const Vector<FlushPair>& part : found) pairs.append_range(part);
  }
  return pairs;
}

std::optional<Point> FlushTargets::nearest_vertex(const Point& p) const {
  std::optional<Point> nearest;
  double best = tolerance_;
  for (const std::uint32_t operand : earlier_) {
    const OperandMesh& other = *meshes_[operand];
    other.boxes.for_each_meeting(widened({p, p}, tolerance_), [&](std::uint32_t item) {
      for (const Point& corner : other.faces()[item]) {
        if (max_norm(corner - p) > best || length_of(corner - p) > best) continue;
        best = length_of(corner - p);
        nearest = corner;
      }
    });
  }
  return nearest;
}

// Each plane spreads from its pair along edges, so that a flat face moves as a whole.
Vector<Point> FlushTargets::snapped_vertices(const Faces& faces,
                                             std::span<const FlushPair> pairs) const {
  const Grouped<std::uint32_t> neighbours(faces.vertices.size(), [&](const auto& add) {
    for (const Triangle& triangle : faces.triangles) {
      for (int k = 0; k < 3; ++k) add(triangle[k], triangle[next_axis(k)]);
    }
  });
  Vector<Point> vertices(faces.vertices.begin(), faces.vertices.end());
  Vector<Nudge> nudges(vertices.size());
  Vector<std::uint8_t> fixed_axes(vertices.size(), 0);
  Vector<std::uint32_t> pending;
  for (const FlushPair& pair : pairs) {
    job_.checkpoint();
    const Corners plane = meshes_[pair.operand]->faces()[pair.other_face];
    const Point normal = unit_normal_of(plane);
    const int axis = dominant_axis(normal);
    const bool across = box_around(plane).size()[axis] == 0;
    pending.assign(faces.triangles[pair.face].begin(), faces.triangles[pair.face].end());
    while (!pending.empty()) {
      const std::uint32_t vertex = pending.back();
      pending.pop_back();
      const double height = dot(normal, plane[0] - faces.vertices[vertex]);
      if (std::abs(height) > tolerance_ || !nudges[vertex].add(normal, height, 2 * tolerance_))
        continue;
      if (across) vertices[vertex][axis] = plane[0][axis];
      fixed_axes[vertex] |= across ? 1 << axis : 0;
      pending.append_range(neighbours[vertex]);
    }
  }
  job_.for_chunks(vertices.size(), items_per_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      job_.checkpoint();
      for (int k = 0; k < 3; ++k) {
        if ((fixed_axes[i] >> k & 1) == 0) vertices[i][k] += nudges[i].move()[k];
      }
      vertices[i] = nearest_vertex(faces.vertices[i]).value_or(vertices[i]);
    }
  });
  return vertices;
}

}  // namespace cleave
