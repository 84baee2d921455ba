// If every triangle has its back to one point, a ray from there crosses them all in one sense, so
// it crosses as many as the point's winding number. If that is 1, the triangles tile the sphere of
// directions. The closed fan at a vertex, or the two triangles at an edge, then cover all
// directions near it, and no other triangle can reach it without overlapping them.
#include "mesh/star_shape.hpp"

#include <atomic>

#include "geometry/orientation.hpp"
#include "mesh/winding.hpp"

namespace cleave {

bool is_star_shaped(const Faces& faces, Job& job) {
  Point centre = {};
  const double share = 1.0 / static_cast<double>(faces.vertices.size());
  for (const Point& vertex : faces.vertices) centre = centre + scaled(vertex, share);

  std::atomic<bool> failed = false;
  std::atomic<int> winding = 0;
  const auto inspect = [&](std::size_t begin, std::size_t end) {
    for (std::size_t face = begin; face < end && !failed.load(std::memory_order_relaxed); ++face) {
      const Corners p = faces[face];
      if (orient3d(p[0], p[1], p[2], centre) >= 0) failed = true;
      if (ray_crossing(p, centre) != 0 && ++winding > 1) failed = true;
    }
  };
  job.for_chunks(faces.size(), 1 << 14, inspect);
  return !failed && winding == 1;
}

}  // namespace cleave
