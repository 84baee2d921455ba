#include "cleave/weld.hpp"

#include <gtest/gtest.h>

#include "cleave/error.hpp"
#include "shapes.hpp"

namespace cleave::mesh_test {
namespace {

TEST(Welder, AgreesWithAMapWhileItGrows) {
  std::mt19937 random(1);
  const auto coordinate = [&] { return static_cast<double>(random() % 24); };
  Welder welder(0);
  std::map<Point, std::size_t> expected;
  for (int i = 0; i < 30000; ++i) {
    const Point p = {coordinate(), coordinate(), coordinate()};
    ASSERT_EQ(welder.add(to_vec3(p)), expected.emplace(p, expected.size()).first->second);
  }
  const std::vector<Vec3> points = std::move(welder).take();
  ASSERT_EQ(points.size(), expected.size());
  for (const auto& [p, index] : expected) EXPECT_EQ(points[index], to_vec3(p));
}

TEST(Welder, MergesSignedZerosButNotNeighbouringDoubles) {
  Welder welder(4);
  EXPECT_EQ(welder.add({0.0, 1, -0.0}), 0U);
  EXPECT_EQ(welder.add({-0.0, 1, 0.0}), 0U);
  EXPECT_EQ(welder.add({0, std::nextafter(1.0, 2.0), 0}), 1U);
}

TEST(Weld, KeepsTrianglesAndDropsSpareVertices) {
  const Mesh mesh = {{{9, 9, 9}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 0, 0}},
                     {{1, 2, 3}, {3, 4, 1}}};
  const Mesh welded = weld(mesh);
  EXPECT_EQ(welded.vertices, (std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
  EXPECT_EQ(welded.triangles, (std::vector<Triangle>{{0, 1, 2}, {2, 1, 0}}));
  EXPECT_THROW((void)weld({{{0, 0, 0}}, {{0, 0, 1}}}), Error);
}

TEST(CountShells, JoinsThroughEdgesButNotThroughPoints) {
  EXPECT_EQ(count_shells({}), 0U);
  EXPECT_EQ(count_shells(joined({cube(0, 1), cube(1, 2)})), 2U);
  EXPECT_EQ(count_shells(joined({cube(0, 1), cuboid({1, 1, 0}, {2, 2, 1})})), 1U);
}

}  // namespace
}  // namespace cleave::mesh_test
