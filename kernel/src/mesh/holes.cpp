// Holes. The rim falls into loops, and a polygon walked the other way cancels each. Around a loose
// flap that polygon is the flap's own back, which is why a filled shell must enclose a volume.
#include "cleave/polygon.hpp"
#include "geometry/orientation.hpp"
#include "mesh/copies.hpp"
#include "mesh/repairs.hpp"
#include "mesh/shells.hpp"

namespace cleave {
namespace {

struct Hole {
  Vector<std::uint32_t> outline;  // Counter-clockwise from outside.
  std::uint32_t beside;           // A face on its rim.
};

// Walks the rim, and cuts off a loop whenever the path meets itself.
Vector<Hole> find_holes(const Draft& draft) {
  const Vector<HalfEdge>& rim = draft.rim();
  const std::size_t vertex_count = draft.faces().vertices.size();
  const Grouped<HalfEdge> arrivals(vertex_count, [&](const auto& add) {
    for (const HalfEdge side : rim) add(draft.edge(side)[1], side);
  });
  Vector<std::uint32_t> used(vertex_count, 0), position(vertex_count, no_index), path;
  Vector<Hole> holes;
  for (const HalfEdge start : rim) {
    draft.job().checkpoint();
    for (std::uint32_t at = draft.edge(start)[1]; used[at] < arrivals[at].size();) {
      position[at] = static_cast<std::uint32_t>(path.size());
      path.push_back(at);
      const HalfEdge side = arrivals[at][used[at]++];
      at = draft.edge(side)[0];
      if (position[at] == no_index) continue;
      holes.push_back({{path.begin() + position[at], path.end()}, face_of(side)});
      path.resize(position[at]);
      for (const std::uint32_t vertex : holes.back().outline) position[vertex] = no_index;
    }
  }
  return holes;
}

// A side may have further vertices along it, where the neighbours are smaller.
bool is_triangular(const Draft& draft, const Hole& hole) {
  const std::size_t size = hole.outline.size();
  const auto at = [&](std::size_t i) { return draft.vertex(hole.outline[i % size]); };
  int corners = 0;
  for (std::size_t i = 0; i < size; ++i) corners += collinear(at(i), at(i + 1), at(i + 2)) ? 0 : 1;
  return corners == 3;
}

// Returns the hole that each new face fills.
Vector<std::uint32_t> fill(Draft& draft, std::span<const Hole> holes) {
  Vector<Triangle> triangles;
  Vector<std::uint32_t> beside, hole_of, corners;
  Vector<Vec3> points;
  std::vector<Triangle> pieces;
  for (std::uint32_t hole = 0; hole < holes.size(); ++hole) {
    draft.job().checkpoint();
    const auto& outline = holes[hole].outline;
    points.clear();
    for (const std::uint32_t vertex : outline) points.push_back(to_vec3(draft.vertex(vertex)));
    corners.resize(outline.size());
    std::ranges::iota(corners, 0U);
    pieces.clear();
    triangulate_polygon(points, corners, pieces);
    for (const auto [a, b, c] : pieces) triangles.push_back({outline[a], outline[b], outline[c]});
    beside.resize(triangles.size(), holes[hole].beside);
    hole_of.resize(triangles.size(), hole);
  }
  draft.add_faces(triangles, beside);
  return hole_of;
}

// Rounding bends a flat sheet a little, so that it and its filling enclose a sliver.
bool is_all_but_flat(const Draft& draft, std::span<const std::uint32_t> shell) {
  constexpr double least_thickness = 1e-6;  // As a part of the shell's width.
  const Volume volume = volume_of(draft, shell);
  const double area = area_of(draft.faces(), shell);
  return volume.sign == 0 || volume.size / area < least_thickness * std::sqrt(area);
}

}  // namespace

void fill_missing_triangles(Draft& draft) {
  if (draft.is_closed()) return;
  const Vector<Hole> holes = find_holes(draft);
  if (!std::ranges::all_of(holes, [&](const Hole& hole) { return is_triangular(draft, hole); })) {
    return;
  }
  Draft trial = draft;
  const Vector<std::uint32_t> hole_of = fill(trial, holes);
  const Copies copies(trial);
  const Partition shells = find_shells(trial, &copies);
  Flags checked(shells.size(), 0);
  for (std::uint32_t face = draft.size(); face < trial.size(); ++face) {
    if (copies.opposite(face) != no_index || copies.count(face) > 1) return;
    const std::uint32_t shell = shells.set_of(face), piece = face - draft.size();
    if (std::exchange(checked[shell], 1) == 0 && volume_of(trial, shells[shell]).sign == 0) return;
    if (piece == 0 || hole_of[piece] != hole_of[piece - 1]) {
      trial.note_face(RepairKind::missing_triangle, face);
    }
  }
  trial.drop_flat_faces();
  trial.split_t_junctions();
  draft = std::move(trial);
}

void fill_holes(Draft& draft) {
  if (draft.is_closed()) return;
  const std::uint32_t old_size = draft.size();
  const Vector<Hole> holes = find_holes(draft);
  const Vector<std::uint32_t> hole_of = fill(draft, holes);
  const Copies copies(draft);
  const Partition shells = find_shells(draft, &copies);
  Flags dropped(draft.size(), 0), noted(holes.size(), 0);
  for (std::uint32_t shell = 0; shell < shells.size(); ++shell) {
    if (shells[shell].back() < old_size) continue;
    const bool is_flap = is_all_but_flat(draft, shells[shell]);
    for (const std::uint32_t face : shells[shell]) {
      dropped[face] = is_flap ? 1 : 0;
      if (face < old_size) {
        if (is_flap) draft.note_face(RepairKind::dropped_flap, face);
        continue;
      }
      const std::uint32_t hole = hole_of[face - old_size];
      if (is_flap || std::exchange(noted[hole], 1) != 0) continue;
      const bool is_small = is_triangular(draft, holes[hole]);
      draft.note_face(is_small ? RepairKind::missing_triangle : RepairKind::filled_hole, face);
    }
  }
  draft.remove_faces(dropped);
  draft.drop_flat_faces();
  draft.split_t_junctions();
}

}  // namespace cleave
