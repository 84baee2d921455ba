// Each operand in turn yields to the earlier ones, in two steps.
//
// First its vertices go to their vertices and onto their planes. That is exact for planes across
// the axes, but doubles hold hardly any point of an oblique plane, and two "flat" faces may be bent
// along different diagonals. So, second, each face that still misses is moved a hair outwards and a
// hair inwards, and between those two surfaces the operand takes the earlier one's shape, by exact
// booleans: its inside where the faces look the same way, and its outside where they meet.
//
// Nearness is judged in doubles. That only chooses what moves; each result is an exact solid.
#include "rounding/flush_trees.hpp"

#include "geometry/orientation.hpp"
#include "merge/merge_all.hpp"
#include "mesh/box_tree.hpp"
#include "rounding/clean_mesh.hpp"
#include "rounding/grid.hpp"
#include "rounding/nudge.hpp"
#include "rounding/reimport.hpp"
#include "rounding/snapped.hpp"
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

// An operand's welded mesh, indexed in space.
struct Shape {
  Reimport import;
  Vector<FaceOrigin> origins;
  BoxTree boxes;
  bool adopted = false;  // Whether the operand has been replaced by this mesh.

  Shape(const Mesh& mesh, Job& job) : import(mesh, job), boxes(boxes_of(import.faces()), &job) {
    for (const std::uint32_t face : import.surface.origins) origins.push_back(mesh.origins[face]);
  }

  [[nodiscard]] Faces faces() const { return import.faces(); }
};

// A triangle of the yielding operand, and a nearly flush one of an earlier operand.
struct FlushPair {
  std::uint32_t face, operand, other_face;
  double gap;
  bool alike;  // Whether they face the same way.
};

class Aligner {
 public:
  Aligner(std::span<Tree> trees, double tolerance, Job& job)
      : trees_(trees),
        tolerance_(tolerance),
        job_(job),
        shapes_(trees.size()),
        conformed_(trees.size(), 0) {}

  void yield(std::uint32_t operand, std::span<const std::uint32_t> earlier) {
    make_shapes(operand, earlier);
    const Shape& own = shape(operand);
    Faces faces = own.faces();
    const Vector<FlushPair> near = flush_pairs(faces, earlier, tolerance_);
    const Vector<Point> vertices = snapped_vertices(faces, earlier, near);
    if (near.empty() && std::ranges::equal(vertices, faces.vertices)) return;
    faces.vertices = vertices;
    const double spacing = spacing_at(box_around(vertices), Precision::float64);
    const Vector<FlushPair> pairs = flush_pairs(faces, earlier, -8 * spacing);
    bool exact = true;
    double gap = 0;
    for (const FlushPair& pair : pairs) {
      Shape& other = *shapes_[pair.operand];
      // Its mesh is what this operand went to, unless rounding would undo its own flush faces.
      const bool as_mesh = conformed_[pair.operand] == 0;
      if (as_mesh && !std::exchange(other.adopted, true))
        trees_[pair.operand] = other.import.resolve(job_).solid;
      const Corners plane = other.faces()[pair.other_face];
      const auto on_plane = [&](const Point& p) {
        return orient3d(plane[0], plane[1], plane[2], p) == 0;
      };
      exact = exact && as_mesh && std::ranges::all_of(faces[pair.face], on_plane);
      gap = std::max(gap, pair.gap + 8 * spacing_at(box_around(plane), Precision::float64));
    }
    trees_[operand] =
        exact ? solid_of(own, vertices) : conformed(own, faces, pairs, 2 * gap + 16 * spacing);
    shapes_[operand].reset();
    conformed_[operand] = exact ? 0 : 1;
  }

 private:
  void make_shapes(std::uint32_t operand, std::span<const std::uint32_t> earlier) {
    Vector<std::uint32_t> missing = {operand};
    std::ranges::copy_if(earlier, std::back_inserter(missing),
                         [&](std::uint32_t other) { return !shapes_[other]; });
    job_.for_chunks(missing.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
      shapes_[missing[i]].emplace(clean_mesh(trees_[missing[i]], {.origins = true}, job_, 0), job_);
    });
  }

  [[nodiscard]] const Shape& shape(std::uint32_t operand) const { return *shapes_[operand]; }

  Vector<FlushPair> flush_pairs(const Faces& faces, std::span<const std::uint32_t> earlier,
                                double margin) {
    constexpr double least_cosine = 0.999;
    Vector<FlushPair> pairs;
    for (const std::uint32_t operand : earlier) {
      const Shape& other = shape(operand);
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
      for (const Vector<FlushPair>& part : found)
        pairs.insert(pairs.end(), part.begin(), part.end());
    }
    return pairs;
  }

  std::optional<Point> nearest_vertex(const Point& p, std::span<const std::uint32_t> earlier) {
    std::optional<Point> nearest;
    double best = tolerance_;
    for (const std::uint32_t operand : earlier) {
      const Shape& other = shape(operand);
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
  Vector<Point> snapped_vertices(const Faces& faces, std::span<const std::uint32_t> earlier,
                                 std::span<const FlushPair> pairs) {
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
      const Corners plane = shape(pair.operand).faces()[pair.other_face];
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
        pending.insert(pending.end(), neighbours[vertex].begin(), neighbours[vertex].end());
      }
    }
    job_.for_chunks(vertices.size(), items_per_task, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        job_.checkpoint();
        for (int k = 0; k < 3; ++k) {
          if ((fixed_axes[i] >> k & 1) == 0) vertices[i][k] += nudges[i].move()[k];
        }
        vertices[i] = nearest_vertex(faces.vertices[i], earlier).value_or(vertices[i]);
      }
    });
    return vertices;
  }

  Tree solid_of(const Shape& shape, std::span<const Point> vertices) {
    Mesh mesh = to_public_mesh({vertices, shape.faces().triangles});
    mesh.origins.assign(shape.origins.begin(), shape.origins.end());
    return Reimport(mesh, job_).resolve(job_).solid;
  }

  // The union of the earlier operands that have a flush face which is `alike`, or is not.
  Tree partners(std::span<const FlushPair> pairs, bool alike) {
    Vector<Tree> trees;
    std::uint32_t last = no_index;
    for (const FlushPair& pair : pairs) {
      if (pair.alike == alike && std::exchange(last, pair.operand) != pair.operand) {
        trees.push_back(trees_[pair.operand]);
      }
    }
    return merge_all(std::move(trees), Operation::unite(), job_, 0);
  }

  // Faces of either kind go in or out by `hair`, which makes up to four solids.
  Tree conformed(const Shape& own, const Faces& faces, std::span<const FlushPair> pairs,
                 double hair) {
    const Tree alike = partners(pairs, true), opposed = partners(pairs, false);
    Vector<Tree> parts;
    for (const int choice : {0, 1, 2, 3}) {
      const bool alike_out = (choice & 1) != 0, opposed_out = (choice & 2) != 0;
      if ((alike_out && alike.is_cell()) || (opposed_out && opposed.is_cell())) continue;
      Vector<Nudge> nudges(faces.vertices.size());
      for (const FlushPair& pair : pairs) {
        const Point normal = unit_normal_of(faces[pair.face]);
        for (const std::uint32_t vertex : faces.triangles[pair.face]) {
          nudges[vertex].add(normal, (pair.alike ? alike_out : opposed_out) ? hair : -hair);
        }
      }
      Vector<Point> vertices(nudges.size());
      for (std::size_t i = 0; i < nudges.size(); ++i)
        vertices[i] = faces.vertices[i] + nudges[i].move();
      Tree part = solid_of(own, vertices);
      if (alike_out) part = merge(part, alike, Operation::intersect(), job_, 0);
      if (opposed_out) part = merge(part, opposed, Operation::subtract(), job_, 0);
      parts.push_back(std::move(part));
    }
    return merge_all(std::move(parts), Operation::unite(), job_, 0);
  }

  std::span<Tree> trees_;
  double tolerance_;
  Job& job_;
  std::vector<std::optional<Shape>> shapes_;
  Vector<std::uint8_t> conformed_;
};

}  // namespace

void make_trees_flush(std::span<Tree> trees, double tolerance, Job& job) {
  Vector<std::uint32_t> bounded;
  Vector<Box> boxes;
  for (std::uint32_t i = 0; i < trees.size(); ++i) {
    if (trees[i].is_cell() || trees[i].winding() != 0) continue;
    bounded.push_back(i);
    boxes.push_back(trees[i].node()->bounds);
  }
  const BoxTree index(boxes, &job);
  Aligner aligner(trees, tolerance, job);
  Vector<std::uint32_t> earlier;
  for (std::uint32_t i = 0; i < bounded.size(); ++i) {
    earlier.clear();
    index.for_each_meeting(widened(boxes[i], 3 * tolerance), [&](std::uint32_t other) {
      if (other < i) earlier.push_back(bounded[other]);
    });
    std::ranges::sort(earlier);
    if (!earlier.empty()) aligner.yield(bounded[i], earlier);
    job.advance(1 / static_cast<double>(bounded.size()));
  }
}

}  // namespace cleave
