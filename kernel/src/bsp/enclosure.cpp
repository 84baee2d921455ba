#include "bsp/enclosure.hpp"

namespace cleave {

Enclosure::Enclosure(const Box& box, PlaneForest& forest) {
  for (int axis = 0; axis < 3; ++axis) {
    walls_[0][axis] = &forest.keep(Ref<Plane>::make(axis, box.low[axis]));
    walls_[1][axis] = &forest.keep(Ref<Plane>::make(axis, box.high[axis]));
  }
}

Polygon Enclosure::section(const Plane& plane, Arena& arena) const {
  const int w = plane.dominant_axis();
  const Polygon above_floor =
      split(parallelogram(plane, walls_, arena), *walls_[0][w], arena).front;
  return split(above_floor, *walls_[1][w], arena).back;
}

Polytope Enclosure::whole(Arena& arena) const {
  Polytope box;
  for (const bool low : {true, false}) {
    for (const Plane* wall : walls_[low ? 0 : 1])
      box.push_back({parallelogram(*wall, walls_, arena), 0, low});
  }
  return box;
}

Enclosure::Parts Enclosure::divide(const Polytope& cell, const Plane& plane, Arena& arena) const {
  Parts parts;
  Arena scratch;
  Vector<const FacePart*> rim;  // The faces that may bound the cut.
  for (const FacePart& face : cell) {
    scratch.reset();
    const Sides sides(face.polygon, plane, scratch);
    const Halves halves = split(face.polygon, plane, sides, arena);
    if (!halves.front.empty()) parts.front.push_back({halves.front, 0, face.flipped});
    if (!halves.back.empty()) parts.back.push_back({halves.back, 0, face.flipped});
    if (!sides.apart()) rim.push_back(&face);
  }
  if (parts.front.empty()) return {{}, cell};
  if (parts.back.empty()) return {cell, {}};
  Polygon cut = parallelogram(plane, walls_, arena);
  for (const FacePart* face : rim) {
    const Halves halves = split(cut, *face->polygon.support, arena);
    cut = face->flipped ? halves.front : halves.back;
  }
  parts.front.push_back({cut, 0, true});
  parts.back.push_back({cut, 0, false});
  return parts;
}

Mesh mesh_of(const Polytope& cell) {
  Mesh mesh;
  std::size_t corners = 0;
  for (const FacePart& face : cell) corners += face.polygon.size();
  IndexTable table(corners);
  Vector<std::uint32_t> outline;
  for (const FacePart& face : cell) {
    outline.clear();
    for (const Corner& corner : face.polygon.corners) {
      const Point point = corner.vertex->rounded();
      const auto next = static_cast<std::uint32_t>(mesh.vertices.size());
      const auto same = [&](std::uint32_t other) { return mesh.vertices[other] == to_vec3(point); };
      outline.push_back(table.intern(hash_of(point), next, same));
      if (outline.back() == next) mesh.vertices.push_back(to_vec3(point));
    }
    if (face.flipped) std::ranges::reverse(outline);
    for (std::size_t i = 2; i < outline.size(); ++i) {
      const std::uint32_t a = outline[0], b = outline[i - 1], c = outline[i];
      if (a != b && b != c && c != a) mesh.triangles.push_back({a, b, c});
    }
  }
  return mesh.vertices.size() < 4 ? Mesh{} : mesh;
}

}  // namespace cleave
