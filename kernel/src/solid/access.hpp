#pragma once

#include "bsp/tree.hpp"
#include "cleave/solid.hpp"

namespace cleave {

struct Solid::Root {
  Tree tree;
};

// The way between a Solid and its tree.
struct SolidAccess {
  static Tree tree(const Solid& solid) {
    return solid.root_ ? solid.root_->tree : Tree::cell(false);
  }

  static Solid solid(Tree tree) {
    Solid solid;
    solid.root_ = std::make_shared<const Solid::Root>(Solid::Root{std::move(tree)});
    return solid;
  }
};

}  // namespace cleave
