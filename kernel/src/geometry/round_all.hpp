#pragma once

#include <span>

#include "geometry/vertex.hpp"

namespace cleave {

// Writes what rounded() gives for each of `vertices`, in a fraction of the time.
void round_all(std::span<const Vertex* const> vertices, Point* rounded);

}  // namespace cleave
