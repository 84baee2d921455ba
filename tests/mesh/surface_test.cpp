#include "mesh/surface.hpp"

#include <gtest/gtest.h>

#include "cleave/error.hpp"
#include "geometry/orientation.hpp"
#include "shapes.hpp"
#include "support/seeds.hpp"

namespace cleave::mesh_test {
namespace {

using enum RepairKind;
using Counts = std::map<RepairKind, std::size_t>;

struct Mended {
  Surface surface;
  Counts counts;
  double volume;
};

// Also checks all that mend() promises of any surface.
Mended mended(const Mesh& mesh, bool repair = false) {
  Mended result;
  ImportReport report;
  Job::run({}, [&](Job& job) {
    result.surface = mend(mesh, {.repair = repair, .report = &report}, job);
  });
  for (const Repair& entry : report.repairs) result.counts[entry.kind] = entry.count;
  const auto& [vertices, triangles, origins, rings, is_one_sheet] = result.surface;
  result.volume = signed_volume({vertices, triangles});

  EXPECT_TRUE(open_edges(triangles).empty());
  EXPECT_EQ(std::set(vertices.begin(), vertices.end()).size(), vertices.size());
  std::set<std::uint32_t> used;
  for (const auto [a, b, c] : triangles) {
    EXPECT_FALSE(collinear(vertices[a], vertices[b], vertices[c]));
    used.insert({a, b, c});
  }
  EXPECT_EQ(used.size(), vertices.size());
  EXPECT_EQ(origins.empty() ? mesh.triangles.size() : origins.size(), triangles.size());
  for (const std::uint32_t origin : origins) EXPECT_LT(origin, mesh.triangles.size());
  EXPECT_EQ(rings.size(), 3 * triangles.size());
  for (HalfEdge side = 0; side < rings.size(); ++side) {
    EXPECT_EQ(key_of(edge_at(triangles, side)), key_of(edge_at(triangles, rings.next(side))));
  }
  return result;
}

void expect_mended(const Mesh& mesh, double volume, const Counts& counts, bool repair = false) {
  const Mended result = mended(mesh, repair);
  EXPECT_NEAR(result.volume, volume, 1e-6 * volume);
  EXPECT_EQ(result.counts, counts);
}

void expect_refused(const Mesh& mesh, const std::string& words, bool repair = false) {
  try {
    mended(mesh, repair);
    ADD_FAILURE() << "the mesh was accepted";
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::not_closed);
    EXPECT_TRUE(error.place().point.has_value());
    EXPECT_TRUE(std::string(error.what()).contains(words)) << error.what();
  }
}

Mesh without(Mesh mesh, std::initializer_list<int> falling_faces) {
  for (const int face : falling_faces) mesh.triangles.erase(mesh.triangles.begin() + face);
  return mesh;
}

Mesh with_copies(Mesh mesh, std::initializer_list<int> faces, bool turned = false) {
  for (const int face : faces) {
    mesh.triangles.push_back(mesh.triangles[face]);
    if (turned) reverse(mesh.triangles.back());
  }
  return mesh;
}

// Halves the face's first side without telling its neighbour.
Mesh with_t_junction(Mesh mesh, int face) {
  const auto [a, b, c] = mesh.triangles[face];
  const auto middle = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.push_back(
      to_vec3(scaled(to_point(mesh.vertices[a]) + to_point(mesh.vertices[b]), 0.5)));
  mesh.triangles[face] = {a, middle, c};
  mesh.triangles.push_back({middle, b, c});
  return mesh;
}

// Gives the face its own first corner, moved along x.
Mesh with_crack(Mesh mesh, int face, double width) {
  mesh.vertices.push_back(mesh.vertices[mesh.triangles[face][0]]);
  mesh.vertices.back().x += width;
  mesh.triangles[face][0] = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
  return mesh;
}

const Mesh block = cube(0, 2);
const Mesh neighbour = cuboid({2, 0, 0}, {3, 2, 2});
const Mesh hollow = joined({cube(0, 4), reversed(cube(1, 3))});

TEST(Mend, LeavesAGoodMeshAlone) {
  const Mended result = mended(block);
  EXPECT_TRUE(std::ranges::equal(result.surface.triangles, block.triangles));
  EXPECT_TRUE(result.surface.origins.empty());
  EXPECT_TRUE(result.counts.empty());
  EXPECT_TRUE(mended({}).surface.triangles.empty());
}

TEST(Mend, ClosesTJunctionsSilentlyAndKeepsOrigins) {
  Mesh mesh = with_t_junction(block, 0);
  expect_mended(mesh, 8, {});
  mesh.triangles.insert(mesh.triangles.begin(),
                        {{block.triangles[0][0], block.triangles[0][1], 8}, {1, 1, 2}});
  const Surface surface = mended(mesh).surface;
  ASSERT_EQ(surface.triangles.size(), 14U);
  for (std::size_t face = 0; face < 14; ++face) {
    const auto [a, b, c] = mesh.triangles[surface.origins[face]];
    const Corners source = {to_point(mesh.vertices[a]), to_point(mesh.vertices[b]),
                            to_point(mesh.vertices[c])};
    EXPECT_EQ(unit_normal_of(source),
              unit_normal_of(Faces{surface.vertices, surface.triangles}[face]));
  }
}

TEST(Mend, PassesSolidsThatTouchThemselvesAndTurnsTheirMirrorImages) {
  for (const std::uint64_t seed : test::seeds(60)) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::size_t cells = 0;
    Mesh mesh = random_cells(random, 3 + static_cast<int>(seed % 3), cells);
    std::ranges::shuffle(mesh.triangles, random);
    if (seed % 2 == 0) mesh = tilted(mesh);
    expect_mended(mesh, static_cast<double>(cells), {});
    EXPECT_NEAR(mended(reversed(mesh)).volume, static_cast<double>(cells), 1e-9);
  }
}

TEST(Mend, UndoesOneDefectOfAnyKindInSuchSolids) {
  for (const std::uint64_t seed : test::seeds(200)) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::size_t cells = 0;
    const Mesh good = random_cells(random, 3, cells);
    const int face = static_cast<int>(random() % good.triangles.size());
    const std::array<std::pair<Mesh, Counts>, 5> defects = {{
        {with_t_junction(good, face), {}},
        {without(with_copies(good, {face}, true), {face}), {{flipped_faces, 1}}},
        {with_copies(good, {face}), {{duplicate_faces, 1}}},
        {without(good, {face}), {{missing_triangle, 1}}},
        {with_crack(good, face, 1e-9), {{hairline_crack, 1}}},
    }};
    const auto& [mesh, counts] = defects[seed % defects.size()];
    EXPECT_NO_THROW(expect_mended(mesh, static_cast<double>(cells), counts));
  }
}

TEST(Mend, TurnsFlippedFacesOfBodiesAndCavities) {
  Mesh mesh = hollow;
  for (const int face : {0, 1, 7, 12, 20}) reverse(mesh.triangles[face]);
  expect_mended(mesh, 56, {{flipped_faces, 5}});
}

TEST(Mend, TellsCavitiesFromInsideOutBodies) {
  expect_mended(hollow, 56, {});
  expect_mended(reversed(hollow), 56, {{inside_out_body, 1}});
  expect_mended(joined({block, reversed(cube(5, 6))}), 9, {{inside_out_body, 1}});
  expect_mended(joined({hollow, reversed(cube(1.5, 2.5))}), 57, {{inside_out_body, 1}});
  expect_mended(joined({reversed(hollow), cube(1.5, 2.5)}), 57, {{inside_out_body, 2}});
  const Mesh ring = lathe({{3, -2}, {4, -2}, {4, 2}, {3, 2}}, 4);
  expect_mended(joined({ring, reversed(cube(-0.5, 0.5))}), 57, {{inside_out_body, 1}});
}

TEST(Mend, JudgesAnInwardShellByWhereMostOfItLies) {
  expect_mended(joined({cube(0, 8), reversed(cuboid({1, 1, 5}, {2, 2, 9}))}), 512 - 4, {});
  expect_mended(joined({cube(0, 8), reversed(cuboid({1, 1, 7}, {2, 2, 11}))}), 512 + 4,
                {{inside_out_body, 1}});
  expect_mended(joined({cube(0, 8), reversed(cube(1, 4)), reversed(cube(3, 5))}), 512 - 27 - 8, {});
}

TEST(Mend, TurnsAMirroredBodyThatTouchesAGoodOne) {
  expect_mended(joined({block, reversed(cuboid({2, 2, 0}, {3, 3, 2}))}), 10,
                {{inside_out_body, 1}});
  expect_mended(joined({block, reversed(neighbour)}), 12, {{inside_out_body, 1}, {inner_wall, 4}});
}

TEST(Mend, OrientsShellsAtAnyScale) {
  for (const double scale : {1e-300, 1e-120, 1e120, 1e290}) {
    const Mesh mesh = mapped(hollow, [&](const Point& p) { return scaled(p, scale); });
    EXPECT_EQ(mended(mesh).counts, Counts{});
    EXPECT_TRUE(std::ranges::equal(mended(reversed(mesh)).surface.triangles, mesh.triangles));
  }
}

TEST(Mend, DropsRepeatedFacesOnlyWhereEdgesDoNotBalance) {
  expect_mended(with_copies(block, {2, 3, 9, 9, 9}), 8, {{duplicate_faces, 5}});
  expect_mended(with_copies(block, {2, 3}, true), 8, {{duplicate_faces, 2}});
  const Mesh shared_cap = joined({cuboid({0, 0, 0}, {1, 2, 2}), block});
  expect_mended(shared_cap, 12, {});
  expect_mended(with_copies(shared_cap, {4}), 12, {{duplicate_faces, 1}});
}

TEST(Mend, NamesDuplicateShellsAndTurnsThemAlike) {
  expect_mended(joined({hollow, hollow}), 112, {{duplicate_shell, 2}});
  expect_mended(reversed(joined({block, block, block})), 24,
                {{duplicate_shell, 2}, {inside_out_body, 1}});
}

TEST(Mend, KeepsOneSideOfADoubleSidedBody) {
  expect_mended(joined({reversed(block), block}), 8, {{duplicate_faces, 12}});
}

TEST(Mend, FindsInnerWallsOfOneOrTwoLayers) {
  expect_mended(joined({block, neighbour}), 12, {{inner_wall, 4}});
  expect_mended(joined({block, without(neighbour, {1, 0})}), 12, {{inner_wall, 2}});
}

TEST(Mend, FillsATriangleOnlyIfTheShellThenEnclosesVolume) {
  expect_mended(without(block, {4, 0}), 8, {{missing_triangle, 2}}, true);
  expect_mended(without(with_t_junction(block, 1), {0}), 8, {{missing_triangle, 1}});
  const Mesh sheet = {{{5, 0, 0}, {9, 0, 0}, {5, 4, 0}, {6, 1, 0}},
                      {{0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};
  expect_refused(sheet, "--repair");
  expect_refused(joined({block, sheet}), "--repair");
  expect_refused(sheet, "no volume", true);
}

TEST(Mend, WeldsOnlyCracksThatRoundingExplains) {
  expect_mended(with_crack(block, 0, 0x1p-20), 8, {{hairline_crack, 1}});
  expect_refused(with_crack(block, 0, 0x1p-19), "--repair");
  expect_refused(joined({with_crack(block, 0, 0x1p-19), cube(100, 101)}), "--repair");
  expect_refused(with_crack(cube(1, 1 + 0x1p-20), 0, 0x1p-22), "--repair");
  expect_mended(with_t_junction(with_crack(block, 0, 1e-12), 7), 8, {{hairline_crack, 1}});
}

TEST(Mend, KeepsAThinGapWhileItWeldsACrack) {
  const Mesh mesh = joined({with_crack(block, 0, 1e-9), cuboid({2 + 1e-9, 0, 0}, {3, 2, 2})});
  EXPECT_EQ(mended(mesh).surface.vertices.size(), 16U);
}

TEST(Mend, FillsHolesAndDropsFlapsOnlyWhenAsked) {
  const Mesh holed = without(block, {3, 2});
  expect_refused(holed, "--repair");
  expect_mended(holed, 8, {{filled_hole, 1}}, true);

  const Mesh flap = {{{0, 0, 0}, {0, 2, 0}, {-1, 1, -1}}, {{0, 1, 2}}};
  expect_refused(joined({block, flap}), "flap");
  expect_mended(joined({block, flap}), 8, {{dropped_flap, 1}}, true);
  expect_mended(joined({holed, flap}), 8, {{filled_hole, 1}, {dropped_flap, 1}}, true);

  Mesh loose = cube(5, 6.1);
  loose.triangles.resize(2);
  expect_mended(tilted(joined({block, loose})), 8, {{dropped_flap, 2}}, true);
}

TEST(Mend, NeverTurnsFacesIntoNothing) {
  const std::vector<Vec3> points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {2, 0, 0}};
  expect_refused({points, {{0, 1, 3}}}, "no volume");
  expect_refused({points, {{0, 1, 2}, {0, 2, 1}}}, "no volume");
}

TEST(Mend, ClosesOrRefusesAnySoup) {
  int closed = 0;
  for (const std::uint64_t seed : test::seeds(600)) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<std::uint32_t>(random() % limit); };
    Mesh mesh;
    for (int i = 0; i < 9; ++i)
      mesh.vertices.push_back({1.0 * below(4), 1.0 * below(2), 1.0 * below(2)});
    for (unsigned i = 0; i <= seed % 24; ++i)
      mesh.triangles.push_back({below(9), below(9), below(9)});
    try {
      mended(mesh, true);
      ++closed;
    } catch (const Error& error) {
      EXPECT_TRUE(std::string(error.what()).contains("no volume")) << error.what();
    }
  }
  EXPECT_GT(closed, 100);
}

}  // namespace
}  // namespace cleave::mesh_test
