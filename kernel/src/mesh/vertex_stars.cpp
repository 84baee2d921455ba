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
};

// The middle of the normals' range, which a fan of many like triangles does not sway, nudged
// towards any face that it fails to see.
Point viewing_direction(std::span<const Blade> star, const Patches& patches) {
  constexpr int most_nudges = 6;
  const auto normal = [&](const Blade& blade) {
    const auto [x, y, z] = patches.normal(blade.face);
    return Point{x, y, z};
  };
  Box range = Box::nothing();
  for (const Blade& blade : star) range.include(normal(blade));
  Point direction = range.centre();
  for (int nudge = 0; nudge < most_nudges; ++nudge) {
    const auto unseen = std::ranges::find_if(
        star, [&](const Blade& blade) { return dot(normal(blade), direction) < 0.01; });
    if (unseen == star.end()) break;
    direction = direction + scaled(normal(*unseen), 0.15 - dot(normal(*unseen), direction));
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

// The half-edges that leave each vertex that lies in several patches and in a flagged triangle.
Vector<HalfEdge> spokes_to_search(const Patches& patches, const ContactSearch& search) {
  struct Seen {
    std::uint32_t label;
    bool mixed, flagged;
  };
  const Faces& faces = search.faces();
  Vector<Seen> seen(faces.vertices.size(), {no_index, false, false});
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    const std::uint32_t label = patches.label(face);
    const bool flagged = search.is_flagged(face);
    for (const std::uint32_t vertex : faces.triangles[face]) {
      Seen& entry = seen[vertex];
      entry.mixed |= entry.label != no_index && entry.label != label;
      entry.flagged |= flagged;
      entry.label = label;
    }
  }
  search.job().checkpoint();
  Vector<HalfEdge> spokes(3 * std::size_t{faces.size()});
  std::size_t count = 0;
  HalfEdge side = 0;
  for (const Triangle& triangle : faces.triangles) {
    for (const std::uint32_t vertex : triangle) {
      spokes[count] = side++;
      count += static_cast<std::size_t>(seen[vertex].mixed) &
               static_cast<std::size_t>(seen[vertex].flagged);
    }
  }
  spokes.resize(count);
  return spokes;
}

}  // namespace

void search_vertex_stars(const Patches& patches, const EdgeRings& rings, ContactSearch& search) {
  const Faces& faces = search.faces();
  const Vector<HalfEdge> spokes = spokes_to_search(patches, search);
  const Grouped<HalfEdge> stars(faces.vertices.size(), [&](const auto& add) {
    search.job().checkpoint();
    for (const HalfEdge side : spokes) add(edge_at(faces.triangles, side)[0], side);
  });
  search.job().for_chunks(stars.size(), 4096, [&](std::size_t begin, std::size_t end) {
    Vector<Blade> star;
    for (std::size_t vertex = begin; vertex < end; ++vertex) {
      if (stars[vertex].empty()) continue;
      star.resize(stars[vertex].size());
      bool closed = true;
      for (std::size_t i = 0; i < star.size(); ++i) {
        const HalfEdge side = stars[vertex][i];
        const Triangle& triangle = faces.triangles[face_of(side)];
        star[i] = {face_of(side), triangle[(side + 1) % 3], triangle[(side + 2) % 3]};
        // If each edge that leaves has a twin, those twins are all the edges that arrive.
        closed = closed && rings.has_twin(faces.triangles, side);
      }
      const Point& hub = faces.vertices[vertex];
      if (!closed ||
          !projects_one_to_one(hub, star, viewing_direction(star, patches), faces.vertices)) {
        test_pairs(hub, star, patches, search);
      }
    }
  });
}

}  // namespace cleave
