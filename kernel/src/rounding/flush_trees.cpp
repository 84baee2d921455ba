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
#include "rounding/flush_targets.hpp"
#include "rounding/grid.hpp"
#include "rounding/nudge.hpp"

namespace cleave {
namespace {

class Aligner {
 public:
  Aligner(std::span<Tree> trees, double tolerance, Job& job)
      : trees_(trees),
        tolerance_(tolerance),
        job_(job),
        meshes_(trees.size()),
        conformed_(trees.size(), 0) {}

  void yield(std::uint32_t operand, std::span<const std::uint32_t> earlier) {
    make_meshes(operand, earlier);
    const OperandMesh& own = *meshes_[operand];
    const FlushTargets targets(meshes_, earlier, tolerance_, job_);
    Faces faces = own.faces();
    const Vector<FlushPair> near = targets.pairs_with(faces, tolerance_);
    const Vector<Point> vertices = targets.snapped_vertices(faces, near);
    if (near.empty() && std::ranges::equal(vertices, faces.vertices)) return;
    faces.vertices = vertices;
    const double spacing = spacing_at(box_around(vertices), Precision::float64);
    const Vector<FlushPair> pairs = targets.pairs_with(faces, -8 * spacing);
    bool exact = true;
    double gap = 0;
    for (const FlushPair& pair : pairs) {
      OperandMesh& other = *meshes_[pair.operand];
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
    meshes_[operand].reset();
    conformed_[operand] = exact ? 0 : 1;
  }

 private:
  void make_meshes(std::uint32_t operand, std::span<const std::uint32_t> earlier) {
    Vector<std::uint32_t> missing = {operand};
    std::ranges::copy_if(earlier, std::back_inserter(missing),
                         [&](std::uint32_t other) { return !meshes_[other]; });
    job_.for_chunks(missing.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
      meshes_[missing[i]].emplace(clean_mesh(trees_[missing[i]], {.origins = true}, job_, 0), job_);
    });
  }

  Tree solid_of(const OperandMesh& own, std::span<const Point> vertices) {
    Mesh mesh = to_public_mesh({vertices, own.faces().triangles});
    mesh.origins.assign(own.origins.begin(), own.origins.end());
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
  Tree conformed(const OperandMesh& own, const Faces& faces, std::span<const FlushPair> pairs,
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
  std::vector<std::optional<OperandMesh>> meshes_;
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
