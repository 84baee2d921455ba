#include "mesh/self_contact.hpp"

#include <gtest/gtest.h>

#include "cleave/weld.hpp"
#include "geometry/orientation.hpp"
#include "shapes.hpp"
#include "support/seeds.hpp"

namespace cleave::mesh_test {
namespace {

Point lattice_point(std::mt19937& random, unsigned width, unsigned height) {
  return {1.0 * (random() % width), 1.0 * (random() % width), 1.0 * (random() % height)};
}

// On small integers all of this is exact in doubles. Convex sets are apart exactly if one of these
// directions parts them.
bool overlap_on_every_axis(const Corners& p, const Corners& q) {
  std::vector<Point> lines = {normal_of(p), normal_of(q)};
  for (int k = 0; k < 3; ++k)
    lines.insert(lines.end(), {p[k] - p[(k + 1) % 3], q[k] - q[(k + 1) % 3]});
  for (const Point& a : lines) {
    for (const Point& b : lines) {
      const auto range = [axis = cross(a, b)](const Corners& t) {
        return std::minmax({dot(axis, t[0]), dot(axis, t[1]), dot(axis, t[2])});
      };
      if (range(p).second < range(q).first || range(q).second < range(p).first) return false;
    }
  }
  return true;
}

// Trims the shared corners off `p`. On this lattice, no contact is thin enough to go with them.
bool oracle_contact(Corners p, const Corners& q) {
  const auto is_shared = [&](const Point& corner) { return std::ranges::count(q, corner) != 0; };
  std::stable_partition(p.begin(), p.end(), is_shared);
  const auto nudged = [&](int from, int to) { return p[from] + scaled(p[to] - p[from], 0x1p-10); };
  switch (std::ranges::count_if(p, is_shared)) {
    case 0:
      return overlap_on_every_axis(p, q);
    case 1:
      return overlap_on_every_axis({nudged(0, 1), p[1], nudged(0, 2)}, q);
    case 2:
      return overlap_on_every_axis({nudged(0, 2), nudged(1, 2), p[2]}, q);
    default:
      return true;
  }
}

Surface proper_triangles(const Mesh& mesh) {
  const Mesh welded = weld(mesh);
  Surface surface;
  for (const Vec3& v : welded.vertices) surface.vertices.push_back(to_point(v));
  for (const auto [a, b, c] : welded.triangles) {
    const auto& points = surface.vertices;
    if (!collinear(points[a], points[b], points[c])) surface.triangles.push_back({a, b, c});
  }
  return surface;
}

// Compares the search with all pairs, with and without flags. Returns the number of contacts.
std::size_t expect_all_pairs_found(const Mesh& mesh, std::mt19937& random) {
  const Surface surface = proper_triangles(mesh);
  const Faces faces = {surface.vertices, surface.triangles};
  Vector<std::uint8_t> some(faces.size()), every(faces.size(), 1);
  const unsigned rarity = random() % 2 == 0 ? 4 : 60;
  for (std::uint8_t& flag : some) flag = random() % rarity == 0 ? 1 : 0;
  std::vector<Box> boxes(faces.size());
  Vector<FacePair> all, flagged;
  for (std::uint32_t i = 0; i < faces.size(); ++i) boxes[i] = box_around(faces[i]);
  for (std::uint32_t i = 0; i < faces.size(); ++i) {
    for (std::uint32_t j = i + 1; j < faces.size(); ++j) {
      if (boxes[i].clipped_to(boxes[j]).is_empty() || !in_contact(faces, i, j)) continue;
      all.push_back({i, j});
      if (some[i] + some[j] != 0) flagged.push_back({i, j});
    }
  }
  Job::run({.threads = static_cast<int>(random() % 2)}, [&](Job& job) {
    EXPECT_EQ(find_self_contacts(faces.vertices, faces.triangles, job, every), all);
    EXPECT_EQ(find_self_contacts(faces.vertices, faces.triangles, job, some), flagged);
    if (!open_edges(faces.triangles).empty()) return;
    EXPECT_EQ(find_self_contacts(faces.vertices, faces.triangles, job), all);
  });
  return all.size();
}

// Runs `make(random)` for each seed, and expects contacts in some of the meshes but not in all.
template <class Make>
void expect_mixed_family(unsigned count, const Make& make) {
  std::set<bool> outcomes;
  for (const std::uint64_t seed : test::seeds(count)) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Mesh mesh = make(random);
    outcomes.insert(expect_all_pairs_found(seed % 3 == 2 ? tilted(mesh) : mesh, random) > 0);
  }
  EXPECT_EQ(outcomes.size(), 2U);
}

Mesh with_vertices_moved(const Mesh& mesh, std::mt19937& random, double step) {
  Mesh moved = weld(mesh);
  for (auto count = random() % 4; count > 0; --count) {
    Vec3& v = moved.vertices[random() % moved.vertices.size()];
    v = to_vec3(to_point(v) + scaled(lattice_point(random, 5, 5) - Point{2, 2, 2}, step));
  }
  return moved;
}

TEST(InContact, AgreesWithSeparatingAxesOnALattice) {
  std::mt19937 random(1);
  std::array<int, 2> outcomes = {};
  for (unsigned round = 0; round < 20000; ++round) {
    Mesh mesh = {{}, {{0, 1, 2}, {3, 4, 5}}};
    for (int i = 0; i < 6; ++i)
      mesh.vertices.push_back(to_vec3(lattice_point(random, 3, 1 + round % 3)));
    const Surface pair = proper_triangles(mesh);
    const Faces faces = {pair.vertices, pair.triangles};
    if (faces.size() < 2) continue;
    const bool expected = oracle_contact(faces[0], faces[1]);
    ASSERT_EQ(in_contact(faces, 0, 1), expected) << round;
    ASSERT_EQ(in_contact(faces, 1, 0), expected) << round;
    ++outcomes[expected ? 1 : 0];
  }
  EXPECT_GT(std::ranges::min(outcomes), 2000);
}

TEST(SelfContacts, MatchAllPairsOnDentedCells) {
  expect_mixed_family(90, [](std::mt19937& random) {
    std::size_t cells = 0;
    return with_vertices_moved(random_cells(random, 2 + static_cast<int>(random() % 2), cells),
                               random, 0.5);
  });
}

TEST(SelfContacts, MatchAllPairsOnDentedBoxes) {
  expect_mixed_family(
      300, [](std::mt19937& random) { return with_vertices_moved(cube(0, 2), random, 1); });
}

TEST(SelfContacts, MatchAllPairsOnSoups) {
  expect_mixed_family(200, [](std::mt19937& random) {
    Mesh mesh;
    const unsigned height = 1 + random() % 3;
    for (std::uint32_t i = 0, count = 2 + random() % 20; i < 3 * count; i += 3) {
      for (int k = 0; k < 3; ++k)
        mesh.vertices.push_back(to_vec3(lattice_point(random, 4, height)));
      mesh.triangles.push_back({i, i + 1, i + 2});
    }
    return mesh;
  });
}

// Each new vertex stands on a face, so many have three triangles, and nearly all pairs are
// neighbours.
TEST(SelfContacts, MatchAllPairsOnSmallCrumpledSurfaces) {
  expect_mixed_family(3000, [](std::mt19937& random) {
    const unsigned height = random() % 4 == 0 ? 1 : 4;
    Mesh mesh = {{}, {{0, 1, 2}, {0, 3, 1}, {1, 3, 2}, {2, 3, 0}}};
    for (std::uint32_t vertex = 0, count = 4 + random() % 5; vertex < count; ++vertex) {
      mesh.vertices.push_back(to_vec3(lattice_point(random, 5, height)));
      if (vertex < 4) continue;
      Triangle& floor = mesh.triangles[random() % mesh.triangles.size()];
      const auto [a, b, c] = std::exchange(floor, {floor[0], floor[1], vertex});
      mesh.triangles.insert(mesh.triangles.end(), {{b, c, vertex}, {c, a, vertex}});
    }
    return mesh;
  });
}

// All of a ramp faces up, so only its outline shows that it overlaps itself.
TEST(SelfContacts, MatchAllPairsOnRampsThatComeRoundAgain) {
  expect_mixed_family(60, [](std::mt19937& random) {
    const auto steps = static_cast<std::uint32_t>(6 + random() % 16);
    const double inner = 1.0 * (random() % 2), rise = 0.01 * (random() % 2);
    const double turn = random() % 2 == 0 ? std::numbers::pi / 4 : 0.7;
    Mesh mesh;
    for (std::uint32_t i = 0; i < steps; ++i) {
      for (const double radius : {inner, 3.0 + random() % 2}) {
        mesh.vertices.push_back({std::round(8 * radius * std::cos(turn * i)),
                                 std::round(8 * radius * std::sin(turn * i)),
                                 radius * rise * i * std::abs(9.0 - i)});
      }
      if (i > 0) add_quad(mesh, {2 * i - 2, 2 * i - 1, 2 * i + 1, 2 * i});
    }
    return mesh;
  });
}

TEST(SelfContacts, MatchAllPairsOnFansAndThinStrips) {
  expect_mixed_family(18, [](std::mt19937& random) {
    const Mesh hourglass = lathe({{0, 0}, {1, 1}, {0, 1}, {0, 0}, {0, -1}, {1, -1}}, 70);
    const Mesh funnel = lathe({{1, 0}, {2, 1}, {1.99, 1}, {0.99, 0}}, 50);
    return with_vertices_moved(random() % 2 == 0 ? hourglass : funnel, random, 0.1);
  });
}

TEST(SelfContacts, FindASurfaceThatGoesRoundItsCentreTwice) {
  Mesh mesh = {{{0, 0, 1}, {0, 0, -1}}, {}};
  for (std::uint32_t i = 0; i < 5; ++i) {
    mesh.vertices.push_back(
        {std::cos(0.8 * std::numbers::pi * i), std::sin(0.8 * std::numbers::pi * i), 0});
    add_quad(mesh, {2 + i, 1, 2 + (i + 1) % 5, 0});
  }
  std::mt19937 random(1);
  EXPECT_GT(expect_all_pairs_found(mesh, random), 0U);
}

TEST(SelfContacts, IncludeVerticesThatCoincideUnderDifferentIndices) {
  const Vector<Point> points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {-1, 0, 0}, {0, -1, 0}};
  const Vector<Triangle> triangles = {{0, 1, 2}, {3, 4, 5}};
  Job::run({}, [&](Job& job) {
    const Vector<std::uint8_t> second = {0, 1}, neither = {0, 0};
    EXPECT_EQ(find_self_contacts(points, triangles, job, second), (Vector<FacePair>{{0, 1}}));
    EXPECT_TRUE(find_self_contacts(points, triangles, job, neither).empty());
  });
}

TEST(SelfContacts, MatchAllPairsOnRoughRings) {
  expect_mixed_family(6, [](std::mt19937& random) {
    const double roughness = random() % 2 == 0 ? 0.01 : 0.3;
    return torus_grid(24, 56, [&](std::uint32_t i, std::uint32_t j) {
      const double small = 2 * std::numbers::pi * i / 24, large = 2 * std::numbers::pi * j / 56;
      const double radius = 2 + std::cos(small);
      return Point{radius * std::cos(large), radius * std::sin(large), std::sin(small)} +
             scaled(lattice_point(random, 2, 2), roughness);
    });
  });
}

TEST(SelfContacts, AreTheSameAtAnyScaleAndBesideAHugeBody) {
  std::mt19937 random(1);
  const Mesh pair = tilted(joined({cube(0, 2), cube(1, 3)}));
  const std::size_t expected = expect_all_pairs_found(pair, random);
  EXPECT_GT(expected, 0U);
  for (const double scale : {0x1p-1000, 0x1p-400, 0x1p400, 0x1p990}) {
    const Mesh mesh = mapped(pair, [&](const Point& p) { return scaled(p, scale); });
    EXPECT_EQ(expect_all_pairs_found(mesh, random), expected);
  }
  for (const double far : {1e6, 1e12, 1e38}) {
    EXPECT_EQ(expect_all_pairs_found(joined({pair, cube(far, 2 * far)}), random), expected);
  }
}

}  // namespace
}  // namespace cleave::mesh_test
