#include "cleave/convex_cells.hpp"

#include "bsp/enclosure.hpp"
#include "cleave/error.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

// The corners of a solid's faces, in nested boxes.
class CornerTree {
 public:
  explicit CornerTree(std::span<const FacePart> parts) {
    for (const FacePart& part : parts) {
      for (const Corner& corner : part.polygon.corners) corners_.push_back(corner.vertex);
    }
    boxes_.resize(4 * corners_.size() / short_list + 2);
    arrange(1, corners_);
  }

  [[nodiscard]] bool any_outside(const FacePart& face) const { return search(1, corners_, face); }

 private:
  static constexpr std::size_t short_list = 16;

  void arrange(std::size_t node, std::span<const Vertex*> corners) {
    boxes_[node] = Box::nothing();
    for (const Vertex* corner : corners) boxes_[node].include(corner->box());
    if (corners.size() <= short_list) return;
    const int axis = dominant_axis(boxes_[node].size());
    const std::size_t half = corners.size() / 2;
    std::ranges::nth_element(corners, corners.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Vertex* corner) { return corner->at[axis]; });
    arrange(2 * node, corners.first(half));
    arrange(2 * node + 1, corners.subspan(half));
  }

  [[nodiscard]] bool search(std::size_t node, std::span<const Vertex* const> corners,
                            const FacePart& face) const {
    const Plane& plane = *face.polygon.support;
    const int outside = face.flipped ? -1 : 1;
    Point foremost = boxes_[node].high;
    for (int k = 0; k < 3; ++k) {
      if (plane.normal_sign(k) != outside) foremost[k] = boxes_[node].low[k];
    }
    if (side(Vertex::exact(foremost), plane) != outside) return false;
    if (corners.size() <= short_list) {
      return std::ranges::any_of(
          corners, [&](const Vertex* corner) { return side(*corner, plane) == outside; });
    }
    const std::size_t half = corners.size() / 2;
    return search(2 * node, corners.first(half), face) ||
           search(2 * node + 1, corners.subspan(half), face);
  }

  Vector<const Vertex*> corners_;
  Vector<Box> boxes_;  // Node i has the children 2i and 2i + 1.
};

bool bounds_convex_solid(std::span<const FacePart> parts, Job& job) {
  const CornerTree corners(parts);
  return std::ranges::none_of(parts, [&](const FacePart& face) {
    job.checkpoint();
    return corners.any_outside(face);
  });
}

std::vector<Mesh> inside_cells(PlaneTree root, const Enclosure& space, Arena& arena, Job& job) {
  std::vector<Mesh> cells;
  Vector<std::pair<PlaneTree, Polytope>> tasks = {{root, space.whole(arena)}};
  while (!tasks.empty()) {
    job.checkpoint();
    const auto [tree, cell] = std::move(tasks.back());
    tasks.pop_back();
    if (!tree.is_cell()) {
      Enclosure::Parts parts = space.divide(cell, *tree.node->plane, arena);
      tasks.emplace_back(tree.back(), std::move(parts.back));
      tasks.emplace_back(tree.front(), std::move(parts.front));
    } else if (tree.complemented) {
      if (Mesh mesh = mesh_of(cell); !mesh.triangles.empty()) cells.push_back(std::move(mesh));
    }
  }
  return cells;
}

}  // namespace

std::vector<Mesh> convex_cells(const Solid& solid, const Context& context) {
  if (!solid.is_bounded()) {
    throw Error(ErrorCode::unbounded, "the cells of an unbounded solid have no meshes");
  }
  if (solid.is_empty()) return {};
  std::vector<Mesh> cells;
  bool convex = false;
  Job::run(context, [&](Job& job) {
    const Tree tree = SolidAccess::tree(solid);
    PlaneForest forest;
    Vector<FacePart> parts;
    for_each_face(tree, [&](Face face) { parts.push_back(forest.part_of(face, 0)); });
    convex = bounds_convex_solid(parts, job);
    if (convex) return;
    const PlaneTree root = forest.build(std::move(parts), {.rule = SplitRule::fewest_cells}, job);
    job.advance(0.4);
    cells = inside_cells(root, Enclosure(padded(tree.node()->bounds), forest), forest.arena(), job);
    job.advance(0.6);
  });
  if (convex) cells.push_back(solid.to_mesh({}, context));
  return cells;
}

}  // namespace cleave
