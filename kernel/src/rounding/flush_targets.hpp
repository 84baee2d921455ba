// What an operand nearly touches in the earlier ones, and where that draws its vertices.
#pragma once

#include <optional>

#include "mesh/box_tree.hpp"
#include "rounding/reimport.hpp"
#include "rounding/snapped.hpp"

namespace cleave {

// An operand's welded mesh, indexed in space.
struct OperandMesh {
  Reimport import;
  Vector<FaceOrigin> origins;
  BoxTree boxes;
  bool adopted = false;  // Whether the operand has been replaced by this mesh.

  OperandMesh(const Mesh& mesh, Job& job)
      : import(mesh, job), boxes(boxes_of(import.faces()), &job) {
    for (const std::uint32_t face : import.surface.origins) origins.push_back(mesh.origins[face]);
  }

  [[nodiscard]] Faces faces() const { return import.faces(); }
};

// A triangle of the yielding operand, and a nearly flush one of an earlier operand.
struct FlushPair {
  std::uint32_t face, operand, other_face;
  double gap;
  bool alike;  // Whether they face the same way.
};

class FlushTargets {
 public:
  // `meshes` must have each of the `earlier` operands.
  FlushTargets(std::span<const std::optional<OperandMesh>> meshes,
               std::span<const std::uint32_t> earlier, double tolerance, Job& job)
      : meshes_(meshes), earlier_(earlier), tolerance_(tolerance), job_(job) {}

  // In order of operand. An earlier face counts as wider by `margin`, which may be negative.
  [[nodiscard]] Vector<FlushPair> pairs_with(const Faces& faces, double margin) const;

  // The vertices of `faces`, moved to near vertices, or else onto the planes of `pairs`.
  [[nodiscard]] Vector<Point> snapped_vertices(const Faces& faces,
                                               std::span<const FlushPair> pairs) const;

 private:
  [[nodiscard]] std::optional<Point> nearest_vertex(const Point& p) const;

  std::span<const std::optional<OperandMesh>> meshes_;
  std::span<const std::uint32_t> earlier_;
  double tolerance_;
  Job& job_;
};

}  // namespace cleave
