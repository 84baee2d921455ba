// Trees hold only bounded faces, so a solid made from half-spaces is kept as its formula. Within
// any box the formula gives an ordinary tree: each half-space becomes its part of a larger box.
//
// A boolean whose result lies in a bounded solid needs just that solid's box. Questions about all
// of space use a box around every point in which three of the planes meet. Each cell of the planes'
// arrangement has a corner in there, and leaves the box only if it is unbounded.
#pragma once

#include <optional>

#include "bsp/tree.hpp"
#include "cleave/solid.hpp"
#include "merge/operation.hpp"
#include "runtime/job.hpp"

namespace cleave {

class Recipe {
 public:
  // Bounds the coordinates of the boxes in which recipes are worked out.
  static constexpr double reach = coordinate_limit / 10;

  static Recipe behind(Ref<Plane> plane);

  // Throws ErrorCode::limit_exceeded if the formula would be too long.
  static Recipe of(const Solid& a, const Solid& b, Operation operation);

  [[nodiscard]] Recipe transformed(const Affine& map) const;

  // A tree that agrees with the solid in `box` and some way around it.
  [[nodiscard]] Tree tree_within(const Box& box, Job& job) const;

  // Nothing if the solid has faces without end.
  [[nodiscard]] std::optional<Tree> whole_tree(Job& job) const;

  [[nodiscard]] Vector<const Plane*> planes() const;

  // Holds all faces of the operands that are not half-spaces.
  [[nodiscard]] Box operand_bounds() const;

  bool complemented = false;
  bool known_endless = false;

 private:
  struct Input {
    std::uint32_t step;
    bool complemented;
  };

  // A half-space if it has a plane, else a boolean if it has an operation, else `solid`.
  struct Step {
    std::uint64_t id;  // Recipes that share a step have it once when they are joined.
    Ref<Plane> plane = {};
    std::optional<Operation> operation = {};
    std::array<Input, 2> inputs = {};
    Solid solid = {};
  };

  Input append(const Solid& solid);

  Vector<Step> steps_;  // Each follows its inputs, and the last is the result.
};

}  // namespace cleave
