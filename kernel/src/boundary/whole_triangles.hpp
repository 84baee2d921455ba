// The input triangles that a solid still holds uncut. They are exported as they came in, in their
// sources' order, without a geometric test.
#pragma once

#include "boundary/patch.hpp"
#include "bsp/face.hpp"
#include "runtime/job.hpp"

namespace cleave {

class WholeTriangles {
 public:
  // A face may be added more than once.
  void add(Face face) {
    const SourceTriangle& triangle = face.triangle();
    if (&triangle.source() != current_source_) select(triangle.source());
    current_states_[triangle.index] = face.flipped() ? flipped : kept;
  }

  // Finds the rim: the vertices at which these triangles meet the rest of the boundary. Then writes
  // the other vertices, and the triangles that have only those, to the empty `mesh`, leaving room
  // for about `more` of each.
  void write(Mesh& mesh, std::size_t more, Job& job);

  // The triangles that have a rim vertex. Indices from mesh.vertices.size() on, as write() left it,
  // stand for the patch's vertices. The outline counts those from 0.
  [[nodiscard]] Patch take_seam() { return std::move(seam_); }

 private:
  enum State : std::uint8_t { absent = 1, kept = 2, flipped = 4 };

  struct Use {
    const Source* source;
    Vector<std::uint8_t> triangle_states;
    Vector<std::uint8_t> vertex_states = {};  // Of all triangles at each vertex, combined.
    Vector<std::uint32_t> numbers = {};       // Of the vertices in the output.
    std::size_t triangles = 0, inner_vertices = 0, rim_vertices = 0;
  };

  void select(const Source& source);
  static void survey(Use& use);
  static void number(Use& use, std::uint32_t inner, std::uint32_t rim);
  static void write_vertices(const Use& use, Mesh& mesh);
  void write_triangles(const Use& use, std::uint32_t first_rim, Mesh& mesh);
  void add_to_seam(const Use& use, const SourceTriangle& triangle, Triangle output,
                   std::uint32_t first_rim);

  Vector<Use> uses_;
  IndexTable table_;
  std::size_t capacity_ = 0;
  const Source* current_source_ = nullptr;
  std::uint8_t* current_states_ = nullptr;

  Patch seam_;
  Vector<Vertex> rim_;
  Vector<Ref<Plane>> planes_;  // Those that define placed rim vertices.
};

}  // namespace cleave
