// Dividing trees by walls, and putting them together again.
#pragma once

#include "bsp/split_pending.hpp"

namespace cleave {

// The tree's parts on either side of `wall`, which divides `cell`. This is the partition of Naylor,
// Amanatides and Thibault (1990) for planes across the axes.
TreeHalves partition(const Tree& tree, const Box& cell, Wall wall);

// `tree` without top walls that miss `cell`. Those remain where partition() found all faces on one
// side and handed the tree on as it was.
Tree narrowed(Tree tree, const Box& cell);

// The wall that a pending tree would divide itself by, if any fits between its bounds. It depends
// on the faces alone.
std::optional<Wall> own_wall(const Tree& tree);

// partition() by that wall. The result is cached if `remember` is set, and that is set if the node
// was divided before: a solid that is used only once never pays for a cache.
TreeHalves partition_by_own(const Tree& tree, const Box& cell, Wall wall, bool& remember);

// A pending tree as its own wall and those two halves; or unchanged, if it has no such wall.
Tree expanded(const Tree& tree, const Box& cell, bool& remember);

// Tree::join(), except that a tree with few faces or a lopsided one is made pending again. That
// bounds the height of every tree by a multiple of the logarithm of its faces.
Tree join_tidily(Wall wall, Tree low, Tree high, const Box& cell);

// Descends to the cell or short pending list that holds `point`, and narrows `cell` to it.
Tree locate(Tree tree, Box& cell, const Vertex& point);

}  // namespace cleave
