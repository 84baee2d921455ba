#pragma once

#include "mesh/faces.hpp"

namespace cleave {

// Whether two triangles meet anywhere but in the vertices and the edge that they share by index.
// Repeated triangles do. The answer is exact. Neither triangle may have zero area.
bool in_contact(const Faces& faces, std::uint32_t first, std::uint32_t second);

// Whether the closed segment has a point in the closed triangle.
bool segment_meets(const Point& from, const Point& to, const Corners& triangle);

}  // namespace cleave
