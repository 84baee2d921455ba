#pragma once

#include <mutex>

#include "cleave/solid.hpp"
#include "solid/recipe.hpp"

namespace cleave {

class QueryTree;

// A tree, and a placement that is applied when the solid is first used. Until then, placed copies
// share everything, and nested transforms cost one product of matrices each. Or else a recipe.
struct Solid::Root {
  explicit Root(Tree tree, Ref<Placement> map = {})
      : unplaced(std::move(tree)), placement(std::move(map)) {}
  explicit Root(Recipe formula) : recipe(std::move(formula)) {}

  // Null if the solid has faces without end, which no tree can hold. The first call works the
  // tree out, as part of `job` if there is one.
  [[nodiscard]] const Tree* tree(Job* job = nullptr) const;

  Tree unplaced;  // Not a cell, if there is a placement.
  Ref<Placement> placement;
  std::optional<Recipe> recipe;

  // Set by the first query.
  mutable std::atomic<const QueryTree*> index = nullptr;
  mutable std::shared_ptr<const QueryTree> index_owner;

 private:
  mutable std::mutex mutex_;  // Guards the work on tree_.
  mutable std::atomic<bool> worked_out_ = false;
  mutable std::optional<Tree> tree_;
};

// The way between a Solid and its tree.
struct SolidAccess {
  using Root = Solid::Root;

  static const Root& root(const Solid& solid);

  // Throws ErrorCode::unbounded if the solid has faces without end.
  static Tree tree(const Solid& solid, Job* job = nullptr);

  template <class... Parts>
  static Solid solid(Parts... parts) {
    Solid solid;
    solid.root_ = std::make_shared<const Root>(std::move(parts)...);
    return solid;
  }
};

// Throws ErrorCode::invalid_argument if the map is singular or not finite.
Ref<Placement> checked_placement(const Affine& map);

// Whether all coordinates of the image of `box` are below `limit` in magnitude.
bool stays_within(const Placement& placement, const Box& box, double limit);

}  // namespace cleave
