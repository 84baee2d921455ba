// What is known of vertices from how they were made. It takes predicates on input points, but no
// arithmetic on a constructed one.
#pragma once

#include "geometry/vertex.hpp"

namespace cleave {

// What a stage gives in place of a sign. Returning a std::optional would stall the processor.
inline constexpr int unsure = 2;

int side_cheaply(const Vertex& vertex, const Plane& plane);
int turn_cheaply(const Vertex& a, const Vertex& b, const Vertex& c, int axis);

// Where one of these is false, what it asks may still be so.
bool identical(const Vertex& a, const Vertex& b);  // Defined in the same way.
bool coincide(const Vertex& a, const Vertex& b);   // One point, however they are defined.
bool are_level(const Vertex& a, const Vertex& b, int axis);
bool same_edge(const Plane& a, int i, const Plane& b, int j);

// Whether two of the planes that define `own` are known to hold the other two vertices.
bool share_line_of(const Vertex& own, const Vertex& a, const Vertex& b);

// Whether the planes hold the same points, whichever way they face. This one is always exact.
bool coplanar(const Plane& a, const Plane& b);

}  // namespace cleave
