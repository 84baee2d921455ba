#pragma once

#include <span>

#include "bsp/face.hpp"
#include "runtime/job.hpp"

namespace cleave {

// Divides `fragments` into runs that do not touch each other, as far as gaps across the axes show
// that, and appends the runs to `islands`. Each keeps its order.
void find_islands(std::span<Face> fragments, Vector<std::span<const Face>>& islands,
                  const Job& job);

// A shorter list is left as it is.
inline constexpr std::size_t fewest_for_islands = 96;

}  // namespace cleave
