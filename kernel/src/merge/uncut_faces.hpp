// Within a cell, the other operand's winding number beside a face changes only where a face in
// another plane touches it. So faces that none touches, and that share a vertex in the cell, have
// the same numbers, and one count serves each connected patch.
#pragma once

#include "merge/plan.hpp"

namespace cleave {

// How near the other operand comes to a face in a cell, in rising order.
enum class Standing : std::uint8_t {
  clear,
  flush,  // Only faces in its own plane may touch it.
  touched,
  twin,  // The other operand has the same face.
};

// Sets the fates in `contest` of the clear and the flush faces of `operand`. `standings` and
// `polygon` take the same indices as the fates. A patch that reaches too little into the cell stays
// undecided.
void settle_uncut_faces(const std::array<Tree, 2>& trees, const Box& cell, Operation operation,
                        int operand, const Standing* standings,
                        FunctionRef<const Polygon&(std::uint32_t)> polygon, Contest& contest,
                        Arena& arena);

}  // namespace cleave
