#pragma once

#include <mutex>

#include "bsp/transform.hpp"
#include "cleave/solid.hpp"

namespace cleave {

// A tree, and a placement that is applied when the solid is first used. Until then, placed copies
// share everything, and nested transforms cost one product of matrices each.
struct Solid::Root {
  explicit Root(Tree tree, Ref<Placement> map = {})
      : unplaced(std::move(tree)), placement(std::move(map)) {}

  [[nodiscard]] const Tree& tree() const {
    if (!placement) return unplaced;
    const std::lock_guard lock(mutex_);
    if (placed_.is_cell()) placed_ = transformed_tree(unplaced, *placement);
    return placed_;
  }

  Tree unplaced;  // Not a cell, if there is a placement.
  Ref<Placement> placement;

 private:
  mutable std::mutex mutex_;
  mutable Tree placed_;
};

// The way between a Solid and its tree.
struct SolidAccess {
  static Tree tree(const Solid& solid) {
    return solid.root_ ? solid.root_->tree() : Tree::cell(false);
  }

  static Solid solid(Tree tree) {
    Solid solid;
    solid.root_ = std::make_shared<const Solid::Root>(std::move(tree));
    return solid;
  }
};

// Throws ErrorCode::invalid_argument if the map is singular or not finite.
Ref<Placement> checked_placement(const Affine& map);

// Whether all coordinates of the image of `box` are below `limit` in magnitude.
bool stays_within(const Placement& placement, const Box& box, double limit);

}  // namespace cleave
