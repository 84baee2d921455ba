// A surface under repair. A repair that may not work out is tried on a copy.
#pragma once

#include "mesh/faces.hpp"
#include "mesh/repair_log.hpp"
#include "mesh/surface.hpp"

namespace cleave {

// One byte for each face, edge or vertex: 0 or 1.
using Flags = Vector<std::uint8_t>;

// Every edit leaves the rings up to date.
class Draft {
 public:
  // Welds equal coordinates and drops zero-area triangles.
  Draft(const Mesh& mesh, Job& job);

  [[nodiscard]] Faces faces() const { return {surface_.vertices, surface_.triangles}; }
  [[nodiscard]] std::uint32_t size() const { return faces().size(); }
  [[nodiscard]] const Point& vertex(std::uint32_t index) const { return surface_.vertices[index]; }
  [[nodiscard]] Edge edge(HalfEdge side) const { return edge_at(surface_.triangles, side); }
  [[nodiscard]] const EdgeRings& rings() const { return surface_.rings; }
  [[nodiscard]] Job& job() const { return *job_; }
  [[nodiscard]] const RepairLog& log() const { return log_; }

  // 1 if the half-edge leads to the higher vertex, else -1.
  [[nodiscard]] int direction(HalfEdge side) const {
    return edge(side)[0] < edge(side)[1] ? 1 : -1;
  }

  // The half-edges that are left after opposite ones cancel. They form closed loops.
  [[nodiscard]] const Vector<HalfEdge>& rim() const { return rim_; }
  [[nodiscard]] bool is_closed() const { return rim_.empty(); }

  void note(RepairKind kind, const Point& place, std::size_t count = 1) {
    log_.note(kind, place, count);
  }
  void note_face(RepairKind kind, std::uint32_t face) { note(kind, centroid_of(faces()[face])); }

  void reverse_faces(const Flags& chosen);
  void remove_faces(const Flags& chosen);

  // Each new triangle takes the origin of the matching face in `beside`.
  void add_faces(std::span<const Triangle> triangles, std::span<const std::uint32_t> beside);

  // Replaces each vertex v by targets[v], and drops the triangles that collapse.
  void merge_vertices(std::span<const std::uint32_t> targets);

  void drop_flat_faces();
  void split_t_junctions();

  Surface finish() &&;

 private:
  [[nodiscard]] Flags flat_faces() const;
  void erase(const Flags& chosen);
  void list_origins();
  void relink();
  void find_rim();

  Job* job_;
  Surface surface_;
  Vector<HalfEdge> rim_;
  RepairLog log_;
  bool may_have_unused_vertices_ = false;
};

inline bool any_set(const Flags& flags) { return std::ranges::contains(flags, 1); }

}  // namespace cleave
