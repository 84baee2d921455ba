#pragma once

#include <optional>

#include "bsp/tree.hpp"

namespace cleave {

// A wall strictly within the pending node's bounds that should halve its list and cross few faces.
// This is a heuristic: any wall gives the same solid.
std::optional<Wall> choose_wall(const Node& node);

}  // namespace cleave
