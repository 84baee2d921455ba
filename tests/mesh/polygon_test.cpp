#include "cleave/polygon.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "geometry/orientation.hpp"
#include "shapes.hpp"

namespace cleave::mesh_test {
namespace {

// Checks what holds for any polygon: the count, and that the triangles cancel to the outline.
std::vector<Triangle> triangulated(const std::vector<Vec3>& points) {
  std::vector<std::uint32_t> corners(points.size());
  std::ranges::iota(corners, 0U);
  std::vector<Triangle> triangles, fan;
  triangulate_polygon(points, corners, triangles);
  for (std::uint32_t i = 2; i < points.size(); ++i) fan.push_back({0, i - 1, i});
  EXPECT_EQ(triangles.size(), fan.size());
  EXPECT_EQ(open_edges(triangles), open_edges(fan));
  return triangles;
}

// Triangles that all turn one way and cancel to the outline tile the polygon.
void expect_tiled(const std::vector<Vec3>& points, int facing = 1) {
  for (const auto [a, b, c] : triangulated(points)) {
    ASSERT_EQ(orient2d(to_point(points[a]), to_point(points[b]), to_point(points[c]), 2), facing);
  }
}

void expect_tiled_from_any_start(std::vector<Vec3> points) {
  for (const int facing : {1, -1}) {
    for (std::size_t start = 0; start < points.size(); ++start) {
      expect_tiled(points, facing);
      std::rotate(points.begin(), points.begin() + 1, points.end());
    }
    std::ranges::reverse(points);
  }
}

TEST(Polygon, TilesAwkwardQuads) {
  expect_tiled_from_any_start({{0, 0, 0}, {2, 1, 0}, {4, 0, 0}, {2, 4, 0}});
  expect_tiled_from_any_start({{0, 0, 0}, {2, 0, 0}, {4, 0, 0}, {2, 4, 0}});
  expect_tiled_from_any_start({{0, 0, 0}, {4, 0, 0.01}, {4, 4, 0}, {0, 4, 0.02}});
}

TEST(Polygon, ReachesAHoleAlongADoubledEdge) {
  expect_tiled_from_any_start({{0, 0, 0},
                               {6, 0, 0},
                               {6, 6, 0},
                               {0, 6, 0},
                               {0, 0, 0},
                               {2, 2, 0},
                               {2, 4, 0},
                               {4, 4, 0},
                               {4, 2, 0},
                               {2, 2, 0}});
}

TEST(Polygon, TilesSkylinesWithManyCornersInLine) {
  std::mt19937 random(2);
  for (int round = 0; round < 200; ++round) {
    const int width = round == 0 ? 3000 : 2 + round % 12;
    std::vector<Vec3> points;
    for (int x = 0; x <= width; ++x) points.push_back({1.0 * x, -1.0 * (random() % 2), 0});
    for (int x = width; x >= 0; --x) points.push_back({1.0 * x, 1.0 + random() % 3, 0});
    expect_tiled(points);
  }
}

TEST(Polygon, TilesASpiralAtAnyScale) {
  for (const double scale : {1e-200, 1.0, 1e200}) {
    std::vector<Vec3> points;
    for (int i = 0; i < 120; ++i) {
      const double angle = 0.4 * std::min(i, 119 - i), radius = scale * (angle + (i < 60 ? 3 : 1));
      points.push_back({radius * std::cos(angle), radius * std::sin(angle), 0});
    }
    expect_tiled(points);
  }
}

TEST(Polygon, KeepsTheOutlineOfABadOne) {
  std::mt19937 random(3);
  for (std::size_t round = 0; round < 300; ++round) {
    std::vector<Vec3> points(round % 15);
    for (Vec3& p : points) p = {1.0 * (random() % 3), 1.0 * (random() % 3), 1.0 * (random() % 2)};
    if (round % 7 == 1 && !points.empty()) points[0].x = std::nan("");
    triangulated(points);
  }
}

}  // namespace
}  // namespace cleave::mesh_test
