#pragma once

#include "geometry/vertex.hpp"
#include "mesh/edge.hpp"

namespace cleave {

// All that welding mostly needs of a vertex, so that it need not go back to the fragments.
struct RoundedVertex {
  Point at;
  std::uint32_t hash;  // Of `at`.
  bool is_exact;

  RoundedVertex() = default;
  explicit RoundedVertex(const Vertex& vertex) : RoundedVertex(vertex, vertex.rounded()) {}
  RoundedVertex(const Vertex& vertex, const Point& rounded)
      : at(rounded),
        hash(static_cast<std::uint32_t>(hash_of(at) >> 32)),
        is_exact(vertex.is_exact()) {}
};

// Part of a boundary, on vertices that are still exact.
struct Patch {
  Vector<const Vertex*> vertices;
  Vector<Triangle> triangles;
  // Directed edges of the triangles, among them all that no other triangle of the patch pairs.
  Vector<Edge> outline;
  Vector<FaceOrigin> origins;     // Of the triangles, if they are wanted.
  Vector<RoundedVertex> rounded;  // Of the vertices, once they are all known.

  std::uint32_t add(const Vertex& vertex) {
    vertices.push_back(&vertex);
    return static_cast<std::uint32_t>(vertices.size() - 1);
  }
};

}  // namespace cleave
