// A vertex's star is the triangles that have it. If they form closed fans, all face one point, and
// go round the line to that point once in all, they project one to one along that line.
//

// Where that fails we test pairs. Seen from the vertex each triangle is an arc, and two are in
// contact only if their arcs meet, so a large star is searched through a tree of arcs.
#include "mesh/vertex_stars.hpp"

#include "geometry/orientation.hpp"
#include "mesh/box_tree.hpp"

#include "runtime/grouped.hpp"

namespace cleave {
namespace {

// A triangle of a star, with its edge opposite the vertex.
struct Blade {
  std::uint32_t face, from, to;
  Point normal;  // Approximate, and of length 1 or 0.
};

// The middle of the normals' range, which a fan of many like triangles does not sway, nudged
// towards any face that it fails to see.
Point viewing_direction(std::span<const Blade> star) {
  constexpr int most_nudges = 6;

  Box range = Box::nothing();
  for (const Blade& blade : star) range.include(blade.normal);
  Point direction = range.centre();
  for (int nudge = 0; nudge < most_nudges; ++nudge) {
    const auto unseen = std::ranges::find_if(
        star, [&](const Blade& blade) { return dot(blade.normal, direction) < 0.01; });
    if (unseen == star.end()) break;
    direction = direction + scaled(unseen->normal, 0.15 - dot(unseen->normal, direction));
  }
  return direction;
}

bool projects_one_to_one(const Point& hub, std::span<const Blade> star, const Point& direction,
                         std::span<const Point> vertices) {
  const Point eye = hub + scaled(direction, max_norm(vertices[star[0].from] - hub));
  const int axis = next_axis(dominant_axis(direction));
  int rounds = 0;
  for (const Blade& blade : star) {
    const Point &from = vertices[blade.from], &to = vertices[blade.to];
    if (orient3d_filtered(hub, from, to, eye) != 1) return false;
    rounds += static_cast<int>(orient2d(hub, eye, from, axis) < 0) &
              static_cast<int>(orient2d(hub, eye, to, axis) >= 0);
  }
  return rounds == 1;
}

// An arc of the unit sphere strays from its chord by at most a quarter of the chord's square. The
// ends err by a few units of 2^-53.
Box box_around_arc(const Point& hub, const Point& from, const Point& to) {
  const std::array ends = {unit_vector(from - hub), unit_vector(to - hub)};
  const double stray = dot(ends[1] - ends[0], ends[1] - ends[0]) / 4 + 0x1p-45;
  const Box chord = box_around(ends);
  const Point margin = {stray, stray, stray};
  return {chord.low - margin, chord.high + margin};
}

void test_pairs(const Point& hub, std::span<const Blade> star, const Patches& patches,
                ContactSearch& search) {
  constexpr std::size_t least_for_a_tree = 24;
  const auto test = [&](std::size_t i, std::size_t j) {
    if (i < j && patches.label(star[i].face) != patches.label(star[j].face)) {
      search.test(star[i].face, star[j].face);
    }
  };
  if (star.size() < least_for_a_tree) {
    for (std::size_t j = 1; j < star.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) test(i, j);
    }
    return;
  }
  const auto vertices = search.faces().vertices;
  Vector<Box> arcs;
  for (const Blade& blade : star) {
    arcs.push_back(box_around_arc(hub, vertices[blade.from], vertices[blade.to]));
  }
  const BoxTree tree(arcs, &search.job());
  for (std::size_t i = 0; i < star.size(); ++i) {
    tree.for_each_meeting(arcs[i], [&](std::size_t j) { test(i, j); });
  }
}

}  // namespace

void search_vertex_stars(std::span<const std::uint32_t> vertices, const Patches& patches,
                         const EdgeRings& rings, ContactSearch& search) {
  if (vertices.empty() && search.contacts().empty()) return;
  const Faces& faces = search.faces();
  Vector<std::uint8_t> wanted(faces.vertices.size(), 0);
  for (const std::uint32_t vertex : vertices) wanted[vertex] = 1;
  for (const FacePair& pair : search.contacts()) {
    for (const std::uint32_t face : pair) {
      for (const std::uint32_t vertex : faces.triangles[face]) wanted[vertex] = 1;
    }
  }
  const Grouped<HalfEdge> stars(faces.vertices.size(), [&](const auto& add) {
    search.job().checkpoint();
    HalfEdge side = 0;
    for (const std::uint32_t vertex : indices_of(faces.triangles)) {
      if (wanted[vertex] != 0) add(vertex, side);
      ++side;
    }
  });
  search.job().for_chunks(stars.size(), 4096, [&](std::size_t begin, std::size_t end) {
    Vector<Blade> star;
    star.reserve(16);
    for (std::size_t vertex = begin; vertex < end; ++vertex) {
      if (stars[vertex].empty()) continue;
      star.resize(stars[vertex].size());
      bool closed = true;
      for (std::size_t i = 0; i < star.size(); ++i) {
        const HalfEdge side = stars[vertex][i];
        const Triangle& triangle = faces.triangles[face_of(side)];
        star[i] = {face_of(side), triangle[(side + 1) % 3], triangle[(side + 2) % 3],
                   unit_normal_of(faces[face_of(side)])};

        closed = closed && rings.has_twin(faces.triangles, side);
      }
      const Point& hub = faces.vertices[vertex];
      if (!closed || !projects_one_to_one(hub, star, viewing_direction(star), faces.vertices)) {
        test_pairs(hub, star, patches, search);
      }
    }
  });
}

}  // namespace cleave
