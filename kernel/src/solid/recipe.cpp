#include "solid/recipe.hpp"

#include "bsp/plane_images.hpp"

#include <string>

#include "bsp/enclosure.hpp"
#include "bsp/measure.hpp"
#include "cleave/error.hpp"
#include "cleave/queries.hpp"
#include "merge/merge.hpp"
#include "solid/access.hpp"
#include "solid/face_batch.hpp"
#include "solid/plane_access.hpp"

namespace cleave {
namespace {

// Finding the box takes time cubic in the planes, and joining recipes is linear in their steps.
constexpr std::size_t most_planes = 256, most_steps = 4096;

std::uint64_t new_step_id() { return static_cast<std::uint64_t>(new_plane_ids(1)); }

Tree tree_of(const Polytope& polytope) {
  FaceBatch faces;
  for (const FacePart& face : polytope) faces.add(face.polygon, face.flipped);
  return faces.tree(Box::everything());
}

// Errors e in the normals move their determinant by at most 6 e each, rounding included.
bool meet_in_a_point(const Plane& a, const Plane& b, const Plane& c) {
  const PlaneEstimate &p = a.estimate(), &q = b.estimate(), &r = c.estimate();
  const double doubt = 8 * (p.normal_error + q.normal_error + r.normal_error);
  if (std::abs(dot(cross(p.normal, q.normal), r.normal)) > doubt) return true;
  return exactly([&]<class N>() {
    return dot(cross(a.equation<N>().normal, b.equation<N>().normal), c.equation<N>().normal)
               .sign() != 0;
  });
}

// Returns whether any three of the planes meet in a point.
bool include_corners(std::span<const Plane* const> planes, Box& box, Job& job) {
  bool any = false;
  for (std::size_t i = 2; i < planes.size(); ++i) {
    for (std::size_t j = 1; j < i; ++j) {
      job.checkpoint();
      for (const Plane* third : planes.first(j)) {
        if (!meet_in_a_point(*planes[i], *planes[j], *third)) continue;
        const Vertex corner = Vertex::crossing(*planes[i], Line::cut(*planes[j]), *third);
        if (!(sum_norm(corner.at) < Recipe::reach)) {
          throw Error(ErrorCode::limit_exceeded, "three half-spaces have a corner beyond 1e299");
        }
        box.include(corner.box());
        any = true;
      }
    }
  }
  return any;
}

// A box that meets each cell of the planes' arrangement, and holds each bounded one.
Box arrangement_bounds(Vector<const Plane*> planes, Job& job) {
  Box box = Box::nothing();
  for (const Plane* plane : planes) {
    for (int i = 0; i < 3; ++i) box.include(plane->point_estimate(i).box());
  }
  if (include_corners(planes, box, job)) return box;
  // No cell has a corner until it is cut.
  const Triple<Plane> across = {Plane(0, box.low[0]), Plane(1, box.low[1]), Plane(2, box.low[2])};
  for (const Plane& plane : across) planes.push_back(&plane);
  include_corners(planes, box, job);
  return box;
}

}  // namespace

Solid half_space(const OrientedPlane& plane) {
  return SolidAccess::solid(Recipe::behind(PlaneAccess::plane(plane)));
}

SolidHalves split(const Solid& solid, const OrientedPlane& plane, const Context& context) {
  const Solid behind = half_space(plane);
  Context silent = context;
  silent.progress = {};
  return {subtract(solid, behind, silent), intersect(solid, behind, context)};
}

Recipe Recipe::behind(Ref<Plane> plane) {
  Recipe recipe;
  recipe.steps_.push_back({.id = new_step_id(), .plane = std::move(plane)});
  recipe.known_endless = true;
  return recipe;
}

Recipe::Input Recipe::append(const Solid& solid) {
  const auto size = [&] { return static_cast<std::uint32_t>(steps_.size()); };
  const std::optional<Recipe>& recipe = SolidAccess::root(solid).recipe;
  if (!recipe) {
    steps_.push_back({.id = new_step_id(), .solid = solid});
    return {size() - 1, false};
  }
  IndexTable table(steps_.size() + recipe->steps_.size());
  const auto place_of = [&](std::uint64_t id, std::uint32_t place) {
    return table.intern(mix_hash(0, id), place,
                        [&](std::uint32_t i) { return steps_[i].id == id; });
  };
  for (std::uint32_t i = 0; i < size(); ++i) place_of(steps_[i].id, i);
  Vector<std::uint32_t> places;
  for (const Step& step : recipe->steps_) {
    if (places.emplace_back(place_of(step.id, size())) < size()) continue;
    for (Input& input : steps_.emplace_back(step).inputs) input.step = places[input.step];
  }
  return {places.back(), recipe->complemented};
}

Recipe Recipe::of(const Solid& a, const Solid& b, Operation operation) {
  Recipe recipe;
  const std::array inputs = {recipe.append(a), recipe.append(b)};
  recipe.steps_.push_back({.id = new_step_id(), .operation = operation, .inputs = inputs});
  if (recipe.steps_.size() > most_steps || recipe.planes().size() > most_planes) {
    throw Error(ErrorCode::limit_exceeded,
                "a solid with nothing to bound it may be made of " + std::to_string(most_planes) +
                    " half-spaces and " + std::to_string(most_steps) +
                    " operands and operations; start from a box instead");
  }
  return recipe;
}

Recipe Recipe::transformed(const Affine& map) const {
  const Ref<Placement> placement = checked_placement(map);
  const Vector<Ref<Plane>> images = transformed_planes(planes(), *placement);
  Recipe result = *this;
  std::size_t next = 0;
  for (Step& step : result.steps_) {
    step.id = new_step_id();
    if (!step.operation) step.solid = step.solid.transformed(map);
    if (!step.plane) continue;
    const Plane& image = *images[next++];
    std::array<Point, 3> points = image.points();
    for (int i = 0; i < 3; ++i) {
      if (sum_norm(image.point_estimate(i).at) < 3 * coordinate_limit) continue;
      throw Error(ErrorCode::invalid_argument, "the transform takes a half-space beyond 1e300");
    }
    if (placement->handedness() < 0) std::swap(points[1], points[2]);
    step.plane = Ref<Plane>::make(points, image.placement(), image.id());
  }
  return result;
}

Vector<const Plane*> Recipe::planes() const {
  Vector<const Plane*> result;
  for (const Step& step : steps_) {
    if (step.plane) result.push_back(step.plane.get());
  }
  return result;
}

Box Recipe::operand_bounds() const {
  Box box = Box::nothing();
  for (const Step& step : steps_) {
    const Tree tree = SolidAccess::tree(step.solid);
    if (!tree.is_cell()) box.include(tree.node()->bounds);
  }
  return box;
}

Tree Recipe::tree_within(const Box& box, Job& job) const {
  PlaneForest forest;
  const Enclosure enclosure(padded(box), forest);
  const Polytope whole = enclosure.whole(forest.arena());
  Vector<Tree> trees;
  const auto input = [&](Input i) { return trees[i.step].complemented_if(i.complemented); };
  for (const Step& step : steps_) {
    if (step.plane) {
      const auto [front, back] = Enclosure::divide(whole, *step.plane, forest.arena());
      trees.push_back(front.empty() ? Tree::cell(true) : tree_of(back));
    } else if (step.operation) {
      trees.push_back(merge(input(step.inputs[0]), input(step.inputs[1]), *step.operation, job, 0));
    } else {
      trees.push_back(SolidAccess::tree(step.solid, &job));
    }
  }
  return trees.back().complemented_if(complemented);
}

std::optional<Tree> Recipe::whole_tree(Job& job) const {
  Box corners = arrangement_bounds(planes(), job);
  corners.include(operand_bounds());
  const Box box = padded(corners);
  const Tree near = tree_within(box, job);
  PlaneForest forest;
  const Tree frame = tree_of(Enclosure(box, forest).whole(forest.arena()));
  for (const bool flip : {false, true}) {
    const Tree part = merge(near.complemented_if(flip), frame, Operation::intersect(), job, 0);
    if (part.is_cell()) return Tree::cell(flip);
    if (const Box bounds = rounded_bounds(part); bounds.clipped_to(corners) != bounds) continue;
    // The walls of a vast box would be of no use to the part.
    FaceBatch faces;
    for_each_face(part, [&](Face face) { faces.borrow(face); });
    return faces.tree(Box::everything()).complemented_if(flip);
  }
  return std::nullopt;
}

}  // namespace cleave
