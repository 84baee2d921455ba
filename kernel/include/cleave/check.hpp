#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "cleave/context.hpp"
#include "cleave/mesh.hpp"

namespace cleave {

/// The numbers are stable. Edges and vertices are told apart by index, and all else by coordinates.
enum class FaultKind {
  rim = 1,                  ///< Connected edges that have only one face each.
  open_seam = 2,            ///< A rim that joining vertices with equal coordinates would close.
  flipped_faces = 3,        ///< A patch that faces the other way from the larger part around it.
  twisted_edge = 4,         ///< Its two faces disagree, and turning faces cannot help.
  non_manifold_edge = 5,    ///< It has more than two faces.
  non_manifold_vertex = 6,  ///< Its faces form more than one fan.
  zero_area = 7,            ///< A triangle whose corners lie on a line.
  duplicate = 8,            ///< Triangles with the same corners, whichever way they face.
  crossing = 9,             ///< Two triangles whose interiors meet.
  inside_out_shell = 10,    ///< A shell that has the outside behind it.
  buried_faces = 11,        ///< A patch that does not everywhere part the inside from the outside.
};

/// The enumerator's name, such as "zero_area".
[[nodiscard]] std::string_view name_of(FaultKind kind);

struct Fault {
  FaultKind kind;
  std::vector<std::uint32_t> faces;     ///< The triangles at fault, in rising order; never none.
  std::vector<std::uint32_t> vertices;  ///< Of a rim, an edge or a vertex, in rising order.
  Vec3 place;                           ///< The first vertex, or else the middle of the first face.
};

/// Returns all that keeps `mesh` from being the clean boundary of a solid, in the order of the
/// kinds. Every test is exact. A mesh with no triangles has no fault, and unused vertices are none.
///
/// A solid may touch itself at points and along lines, if each side has vertices of its own there,
/// as in the result of Solid::to_mesh(). Inside and outside mean nothing for a surface with holes,
/// so it is not searched for the last two kinds. Faces that cross are not listed again as buried.
///
/// Throws Error with ErrorCode::invalid_mesh, limit_exceeded or cancelled.
[[nodiscard]] std::vector<Fault> check_mesh(const Mesh& mesh, const Context& context = {});

/// The triangles that `faults` name, each once and in order, with just the vertices that they use.
/// Throws ErrorCode::invalid_mesh if an index is out of range.
[[nodiscard]] Mesh faulty_faces(const Mesh& mesh, const std::vector<Fault>& faults);

}  // namespace cleave
