#include "cleave/check.hpp"

#include <gmock/gmock.h>

#include <map>

#include "cleave/compare.hpp"
#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

using enum FaultKind;
using Census = std::map<std::string_view, int>;
using testing::ElementsAre;

Census census_of(const Mesh& mesh) {
  Census census;
  for (const Fault& fault : check_mesh(mesh)) ++census[name_of(fault.kind)];
  return census;
}

Mesh unit_box_at(Vec3 low) { return moved(box_mesh({0, 0, 0}, {1, 1, 1}), low); }

Mesh corner_tetrahedron() {
  return {{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 0, 4}},
          {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {0, 3, 2}}};
}

// Its equator is the square with corners at 1 along x and y.
Mesh octahedron(double top, double bottom) {
  return {{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, top}, {0, 0, bottom}},
          {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}, {1, 0, 5}, {2, 1, 5}, {3, 2, 5}, {0, 3, 5}}};
}

TEST(Check, PassesSolidsThatTouchWithVerticesOfTheirOwn) {
  const Mesh box = unit_box_at({0, 0, 0});
  for (const Mesh& mesh :
       {Mesh{}, box, sphere_mesh(1, 9, 12), joined(box, unit_box_at({1, 1, 0})),
        joined(box, unit_box_at({1, 1, 1})), joined(box, unit_box_at({1, 1, 0.5})),
        joined(box_mesh({-1, -1, -1}, {2, 2, 2}), reversed(box)),
        joined(box_mesh({-2, -2, -2}, {2, 2, 2}), reversed(octahedron(2, -2)))}) {
    EXPECT_EQ(census_of(mesh), Census{});
  }
}

TEST(Check, FaultsSolidsThatTouchThroughSharedVertices) {
  const Mesh box = unit_box_at({0, 0, 0});
  const auto at_corner = check_mesh(weld(joined(box, unit_box_at({1, 1, 1}))));
  ASSERT_EQ(at_corner.size(), 1);
  EXPECT_EQ(at_corner[0].kind, non_manifold_vertex);
  EXPECT_EQ(at_corner[0].place, (Vec3{1, 1, 1}));
  const auto at_edge = check_mesh(weld(joined(box, unit_box_at({1, 1, 0}))));
  ASSERT_EQ(at_edge.size(), 1);
  EXPECT_EQ(at_edge[0].kind, non_manifold_edge);
  EXPECT_EQ(at_edge[0].faces.size(), 4);
}

TEST(Check, NamesTheVerticesAndFacesAroundAHole) {
  Mesh mesh = corner_tetrahedron();
  mesh.triangles.erase(mesh.triangles.begin());
  const auto faults = check_mesh(mesh);
  ASSERT_EQ(faults.size(), 1);
  EXPECT_EQ(faults[0].kind, rim);
  EXPECT_THAT(faults[0].vertices, ElementsAre(0, 1, 2));
  EXPECT_THAT(faults[0].faces, ElementsAre(0, 1, 2));
}

TEST(Check, TellsASeamFromAHole) {
  Mesh mesh = corner_tetrahedron();
  mesh.vertices.push_back(mesh.vertices[0]);
  mesh.triangles[0][0] = 4;
  const Census census = census_of(mesh);
  EXPECT_EQ(census.at("open_seam"), 1);
  EXPECT_FALSE(census.contains("rim"));
}

TEST(Check, FindsAFlippedFaceAndStillSeesThatItsShellIsInsideOut) {
  Mesh mesh = unit_box_at({0, 0, 0});
  std::swap(mesh.triangles[5][0], mesh.triangles[5][1]);
  const auto faults = check_mesh(mesh);
  ASSERT_EQ(faults.size(), 1);
  EXPECT_EQ(faults[0].kind, flipped_faces);
  EXPECT_THAT(faults[0].faces, ElementsAre(5));
  EXPECT_EQ(faulty_faces(mesh, faults).vertices.size(), 3);
  EXPECT_EQ(census_of(reversed(mesh)), (Census{{"flipped_faces", 1}, {"inside_out_shell", 1}}));
}

TEST(Check, FindsTheTwistOfAMoebiusBand) {
  const Mesh band = {{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 0, 4}, {1, 1, 1}},
                     {{0, 1, 2}, {2, 1, 3}, {2, 3, 4}, {4, 3, 0}, {4, 0, 1}}};
  EXPECT_EQ(census_of(band)["twisted_edge"], 1);
}

TEST(Check, FindsFlatAndRepeatedTriangles) {
  Mesh needle = corner_tetrahedron();
  needle.vertices.push_back({2, 0, 0});
  needle.triangles[1] = {0, 4, 3};
  needle.triangles.insert(needle.triangles.end(), {{4, 1, 3}, {0, 1, 4}, {2, 2, 3}});
  EXPECT_EQ(census_of(needle), (Census{{"zero_area", 2}}));

  const Mesh once = corner_tetrahedron();
  EXPECT_EQ(census_of(joined(once, once)), (Census{{"duplicate", 4}}));
  EXPECT_EQ(census_of({once.vertices, {{0, 1, 2}, {0, 2, 1}}}), (Census{{"duplicate", 1}}));
}

TEST(Check, CountsJustThePairsWhoseInteriorsMeet) {
  const auto crosses = [](const std::array<Vec3, 3>& p) {
    const Mesh pair = {{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, p[0], p[1], p[2]}, {{0, 1, 2}, {3, 4, 5}}};
    return census_of(pair).contains("crossing");
  };
  EXPECT_TRUE(crosses({{{1, 1, -1}, {1, 1, 1}, {9, 9, 0}}}));
  EXPECT_TRUE(crosses({{{0, 0, 0}, {1, 1, 1}, {1, 1, -1}}}));
  EXPECT_TRUE(crosses({{{1, 1, 0}, {9, 1, 0}, {1, 9, 0}}}));
  EXPECT_FALSE(crosses({{{2, 2, -1}, {2, 2, 1}, {9, 9, 0}}}));  // Edges cross.
  EXPECT_FALSE(crosses({{{1, 1, 0}, {2, 1, 0}, {1, 1, 1}}}));   // An edge lies in the face.
  EXPECT_FALSE(crosses({{{1, 0, 0}, {2, 0, 0}, {1, -1, 0}}}));  // Side by side.
}

TEST(Check, FindsShellsThatAreBuriedOrInsideOut) {
  const Mesh outer = box_mesh({-3, -3, -3}, {3, 3, 3}), inner = unit_box_at({0, 0, 0});
  EXPECT_EQ(census_of(joined(outer, inner)), (Census{{"buried_faces", 1}}));
  EXPECT_EQ(census_of(joined(reversed(outer), inner)), (Census{{"inside_out_shell", 2}}));
  EXPECT_EQ(census_of(joined(outer, reversed(unit_box_at({5, 0, 0})))),
            (Census{{"inside_out_shell", 1}}));
}

TEST(Check, FindsSurfacesThatCrossOnlyAlongEdges) {
  const auto faults = check_mesh(joined(octahedron(1, -1), box_mesh({-5, -5, -5}, {5, 5, 0})));
  ASSERT_EQ(faults.size(), 2);
  EXPECT_EQ(faults[0].kind, buried_faces);
  EXPECT_THAT(faults[0].faces, ElementsAre(4, 5, 6, 7));
  EXPECT_EQ(faults[1].faces.size(), 2);
}

TEST(Check, FaultsTwoBodiesExactlyIfTheirUnionHasLessSurface) {
  for (const std::uint64_t seed : seeds(200)) {
    Random random(seed);
    const Mesh a = lattice_tetrahedron_mesh(random, 3), b = lattice_tetrahedron_mesh(random, 3);
    const double lost = area_of(a) + area_of(b) - (solid_of(a) | solid_of(b)).area();
    EXPECT_EQ(check_mesh(joined(a, b)).empty(), lost < 1e-9) << "seed " << seed;
  }
}

TEST(Check, RefusesBadNumbers) {
  Mesh mesh = corner_tetrahedron();
  mesh.triangles[0][0] = 4;
  EXPECT_THROW(static_cast<void>(check_mesh(mesh)), Error);
}

TEST(Compare, IgnoresHowFacesAreDivided) {
  const Solid halves = box_solid({0, 0, 0}, {1, 2, 2}) | box_solid({1, 0, 0}, {2, 2, 2});
  EXPECT_TRUE(compare_solids(halves, box_solid({0, 0, 0}, {2, 2, 2})).same);
}

TEST(Compare, ListsThePiecesLargestFirstAndDropsThinOnes) {
  const Solid a = box_solid({0, 0, 0}, {10, 10, 10});
  const Solid b = box_solid({0, 0, 0}, {10, 10, 10.25}) - box_solid({1, 1, 1}, {2, 2, 2});
  const Comparison exact = compare_solids(a, b);
  ASSERT_EQ(exact.pieces.size(), 2);
  EXPECT_DOUBLE_EQ(exact.pieces[0].volume(), 25);
  EXPECT_DOUBLE_EQ(exact.difference.volume(), 26);

  const Comparison loose = compare_solids(a, b, {.tolerance = 0.26});
  ASSERT_EQ(loose.pieces.size(), 1);
  EXPECT_TRUE(same_set(loose.difference, box_solid({1, 1, 1}, {2, 2, 2})));
  EXPECT_EQ(compare_solids(a, b, {.tolerance = 0.24}).pieces.size(), 2);
  EXPECT_TRUE(compare_solids(a, b, {.tolerance = 1.01}).same);
  EXPECT_THROW(static_cast<void>(compare_solids(a, b, {.tolerance = -1})), Error);
}

TEST(Compare, TellsARoundedCopyFromOneWithADent) {
  Random random(1);
  const Mesh mesh = tumbled(sphere_mesh(1, 10, 14), random, 0.1);
  const Solid ball = solid_of(mesh),
              copy = solid_of(ball.to_mesh({.precision = Precision::float32}));
  EXPECT_FALSE(compare_solids(ball, copy).same);
  EXPECT_TRUE(compare_solids(ball, copy, {.tolerance = 1e-6}).same);
  for (const double side : {0.99e-6, 1.01e-6}) {
    const Solid hollow = copy - box_solid({0, 0, 0}, {side, side, side});
    EXPECT_EQ(compare_solids(ball, hollow, {.tolerance = 1e-6}).pieces.size(), side < 1e-6 ? 0 : 1);
  }
}

TEST(Compare, SeesASmallDefectThatJoinsAWideSkin) {
  const Solid a = box_solid({0, 0, 0}, {100, 100, 100});
  const Solid shrunk = box_solid({1e-6, 1e-6, 1e-6}, {100 - 1e-6, 100 - 1e-6, 100 - 1e-6});
  const Solid dented = shrunk - box_solid({5, 5, -1}, {5.01, 5.01, 0.01});
  EXPECT_TRUE(compare_solids(a, shrunk, {.tolerance = 1e-3}).same);
  EXPECT_FALSE(compare_solids(a, dented, {.tolerance = 1e-3}).same);
}

}  // namespace
}  // namespace cleave::test
