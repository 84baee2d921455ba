#include "bsp/fragment.hpp"

namespace cleave {
namespace {

std::size_t bytes_for(std::size_t corners) {
  return sizeof(Fragment) + corners * (sizeof(Corner) + sizeof(Vertex));
}

// Visits each plane that the polygon names at least once. A vertex mostly names the support and its
// two edges' planes, and skipping those saves most of the atomic counting.
template <class Visit>
void for_each_plane(const Polygon& polygon, const Visit& visit) {
  const Plane* const support = polygon.support;
  visit(support);
  const Plane* before = &polygon.corners.back().line.plane();
  for (const Corner& corner : polygon.corners) {
    const Plane* const after = &corner.line.plane();
    if (after != support) visit(after);
    for (const Plane* plane : corner.vertex->planes) {
      if (plane != nullptr && plane != support && plane != before && plane != after) visit(plane);
    }
    before = after;
  }
}

}  // namespace

Fragment::Fragment(const Polygon& polygon)
    : size_(static_cast<std::uint32_t>(polygon.size())),
      support_(polygon.support),
      box_(polygon.box()) {
  auto* const corners = reinterpret_cast<Corner*>(this + 1);
  auto* const vertices = reinterpret_cast<Vertex*>(corners + size_);
  for (std::size_t i = 0; i < size_; ++i) {
    vertices[i] = polygon[i];
    corners[i] = {vertices + i, polygon.corners[i].line};
  }
  for_each_plane(polygon, [](const Plane* plane) { plane->retain(); });
}

Ref<Fragment> Fragment::create(const Polygon& polygon) {
  return Ref<Fragment>::adopt(::new (allocate(bytes_for(polygon.size()))) Fragment(polygon));
}

void Fragment::destroy(const Fragment* fragment) {
  for_each_plane(fragment->polygon(), [](const Plane* plane) { plane->release(); });
  deallocate(const_cast<Fragment*>(fragment), bytes_for(fragment->size_));
}

}  // namespace cleave
