// Faces that have a point in common make up a shell. Shells are then apart, so one vertex tells
// which others enclose each; and a shell that lies in material is a cavity of the innermost body
// around it.
#include "bsp/partition.hpp"
#include "bsp/winding.hpp"
#include "cleave/error.hpp"
#include "cleave/queries.hpp"
#include "mesh/box_tree.hpp"
#include "mesh/disjoint_sets.hpp"
#include "query/query_tree.hpp"
#include "runtime/grouped.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

// Whether a corner of `a`, or a point where an edge of it crosses the plane of `b`, lies on `b`.
bool reaches(const Polygon& a, const Polygon& b) {
  Arena scratch;
  const Sides sides(a, *b.support, scratch);
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (sides.of_corner[i] == 0
            ? covers(b, a[i])
            : sides.of_corner[i] == -sides.of_corner[a.after(i)] &&
                  covers(b, Vertex::crossing(*a.support, a.corners[i].line, *b.support))) {
      return true;
    }
  }
  return false;
}

struct SeenCorner {
  Point at;
  const void* definition;  // A fragment's vertex, a placed position, or null if `at` is exact.
  std::uint32_t face;
  bool is_vertex;  // Whether it is the first of those.

  [[nodiscard]] bool is_plainly(const SeenCorner& other) const {
    if (at != other.at) return false;
    return definition == other.definition ||
           (is_vertex && other.is_vertex &&
            identical(*static_cast<const Vertex*>(definition),
                      *static_cast<const Vertex*>(other.definition)));
  }
};

void list_corners(Face face, std::uint32_t index, Vector<SeenCorner>& corners) {
  if (face.is_fragment()) {
    for (const auto& [vertex, line] : face.fragment().polygon().corners)
      corners.push_back(
          {vertex->at, vertex->is_exact() ? nullptr : vertex, index, !vertex->is_exact()});
    return;
  }
  const Source& source = face.triangle().source();
  for (const std::uint32_t corner : face.triangle().corners) {
    const Point& at = source.positions()[corner];
    corners.push_back({at, source.placement() != nullptr ? &at : nullptr, index, false});
  }
}

// Joins the faces of equal corners, and leaves one of each.
void join_equal(Vector<SeenCorner>& corners, DisjointSets& shells, const Job& job) {
  constexpr std::size_t lead = 16;
  IndexTable table(corners.size());
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    job.checkpoint();
    table.fetch(hash_of(corners[std::min(i + lead, corners.size() - 1)].at));
    const SeenCorner corner = corners[count] = corners[i];
    const std::uint32_t first = table.intern(hash_of(corner.at), count, [&](std::uint32_t other) {
      return corner.is_plainly(corners[other]);
    });
    count += first == count ? 1 : 0;
    shells.join(corner.face, corners[first].face);
  }
  corners.resize(count);
}

// This finds nearly all joins, with no predicate. Most are within a run of faces, whose sets no
// other task touches.
void join_by_corners(std::span<const Face> faces, DisjointSets& shells, Job& job) {
  constexpr std::size_t run = 4096;
  Vector<Vector<SeenCorner>> runs((faces.size() + run - 1) / run);
  job.for_chunks(faces.size(), run, [&](std::size_t begin, std::size_t end) {
    Vector<SeenCorner> corners;
    corners.reserve(4 * (end - begin));
    for (auto i = static_cast<std::uint32_t>(begin); i < end; ++i)
      list_corners(faces[i], i, corners);
    join_equal(corners, shells, job);
    runs[begin / run].assign(corners.begin(), corners.end());
  });
  if (runs.size() == 1) return;
  std::size_t count = 0;
  for (const Vector<SeenCorner>& part : runs) count += part.size();
  Vector<SeenCorner> all;
  all.reserve(count);
  for (Vector<SeenCorner>& part : runs) {
    all.append_range(part);
    part = Vector<SeenCorner>();
  }
  join_equal(all, shells, job);
}

// Only a face in the box of another group can touch that group.
void join_by_contact(std::span<const Face> faces, DisjointSets& shells, Job& job) {
  const DisjointSets::Numbering groups = DisjointSets(shells).numbered();
  if (groups.count == 1) return;
  Vector<Box> bounds(groups.count, Box::nothing()), boxes;
  for (std::size_t i = 0; i < faces.size(); ++i) bounds[groups.set_of[i]].include(faces[i].box());
  const BoxTree group_index(std::move(bounds), &job);
  Vector<std::uint32_t> suspects;
  for (std::uint32_t i = 0; i < faces.size(); ++i) {
    const Box box = faces[i].box();
    if (!group_index.any([&](const Box& other) { return overlap(box, other); },
                         [&](std::uint32_t group) { return group != groups.set_of[i]; })) {
      continue;
    }
    suspects.push_back(i);
    boxes.push_back(box);
  }
  const BoxTree index(std::move(boxes), &job);
  for (const std::uint32_t i : suspects) {
    job.checkpoint();
    index.for_each_meeting(faces[i].box(), [&](std::uint32_t suspect) {
      const std::uint32_t j = suspects[suspect];
      if (j >= i || shells.find(i) == shells.find(j)) return;
      const FacePolygon a(faces[i]), b(faces[j]);
      if (reaches(a, b) || reaches(b, a)) shells.join(i, j);
    });
  }
}

Grouped<Face> grouped(std::span<const Face> faces, const DisjointSets::Numbering& sets) {
  return {sets.count, [&](const auto& add) {
            for (std::size_t i = 0; i < faces.size(); ++i) add(sets.set_of[i], faces[i]);
          }};
}

// For each shell, that of the body whose cavity it is, or else itself.
Vector<std::uint32_t> owners_of(const Grouped<Face>& shells, Job& job) {
  Vector<Tree> trees;
  Vector<Box> bounds;
  for (std::size_t i = 0; i < shells.size(); ++i) {
    bounds.push_back(
        trees.emplace_back(make_pending(shells[i], Box::everything(), 0)).node()->bounds);
  }
  const BoxTree index(std::move(bounds), &job);
  Vector<std::uint32_t> owners(shells.size()), depths(shells.size(), 0);
  Vector<std::array<std::uint32_t, 2>> candidates;
  for (std::uint32_t i = 0; i < shells.size(); ++i) {
    job.checkpoint();
    const FacePolygon polygon(shells[i][0]);
    const Vertex point = polygon.inner_point(0);
    const std::size_t first = candidates.size();
    int total = 0;
    index.for_each_meeting(point.box(), [&](std::uint32_t other) {
      if (other == i) return;
      Box cell = Box::everything();
      const Tree list = locate(trees[other], cell, point);
      const int winding = winding_at(list, cell, point);
      total += winding;
      depths[i] += winding != 0 ? 1 : 0;
      if (winding > 0) candidates.push_back({i, other});
    });
    if (total <= 0) candidates.resize(first);
    owners[i] = i;
  }
  for (const auto& [cavity, body] : candidates) {
    if (owners[cavity] == cavity || depths[body] > depths[owners[cavity]]) owners[cavity] = body;
  }
  return owners;
}

}  // namespace

std::vector<Solid> components(const Solid& solid, const Context& context) {
  if (!solid.is_bounded()) {
    throw Error(ErrorCode::unbounded, "only a bounded solid can be taken into components");
  }
  std::vector<Solid> result;
  Job::run(context, [&](Job& job) {
    const Tree tree = SolidAccess::tree(solid, &job);
    Vector<Face> faces;
    for_each_face(tree, [&](Face face) { faces.push_back(face); });
    if (faces.empty()) return;
    DisjointSets joined(faces.size());
    join_by_corners(faces, joined, job);
    join_by_contact(faces, joined, job);
    DisjointSets::Numbering sets = std::move(joined).numbered();
    if (sets.count == 1) return result.push_back(solid);
    const Vector<std::uint32_t> owners = owners_of(grouped(faces, sets), job);
    DisjointSets bodies(sets.count);
    for (std::uint32_t shell = 0; shell < sets.count; ++shell) bodies.join(shell, owners[shell]);
    const DisjointSets::Numbering body_of = std::move(bodies).numbered();
    if (body_of.count == 1) return result.push_back(solid);
    for (std::uint32_t& set : sets.set_of) set = body_of.set_of[set];
    sets.count = body_of.count;
    const Grouped<Face> parts = grouped(faces, sets);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      result.push_back(SolidAccess::solid(make_pending(parts[i], Box::everything(), 0)));
    }
  });
  return result;
}

}  // namespace cleave
