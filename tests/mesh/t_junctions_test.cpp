#include "mesh/t_junctions.hpp"

#include <gtest/gtest.h>

#include "geometry/orientation.hpp"
#include "shapes.hpp"

namespace cleave::mesh_test {
namespace {

// Triangles in the plane z = 0, each backed by finer ones that put T-junctions on its sides.
class TJunctions : public testing::Test {
 protected:
  std::uint32_t vertex(const Point& p) {
    const auto [entry, is_new] = indices_.emplace(p, points_.size());
    if (is_new) points_.push_back(p);
    return entry->second;
  }

  // Side k of the back has steps[k] edges, which must be a power of two.
  void add_pillow(const Corners& p, const std::array<int, 3>& steps) {
    triangles_.push_back({vertex(p[0]), vertex(p[1]), vertex(p[2])});
    const std::uint32_t apex = vertex(centroid_of(p) - Point{0, 0, 1});
    for (int k = 0; k < 3; ++k) {
      const auto stop = [&](int i) {
        return vertex(p[k] + scaled(p[next_axis(k)] - p[k], 1.0 * i / steps[k]));
      };
      for (int i = 0; i < steps[k]; ++i) triangles_.push_back({stop(i + 1), stop(i), apex});
    }
  }

  // Returns the number of questions that the oracle was asked.
  std::size_t expect_closed_by_splitting() {
    std::size_t questions = 0;
    const auto in_line = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
      ++questions;
      return collinear(points_[a], points_[b], points_[c]);
    };
    const auto compare = [&](std::uint32_t a, std::uint32_t b) {
      ++questions;
      return points_[a] < points_[b] ? -1 : 1;
    };
    Vector<Edge> edges;
    for (const auto [a, b, c] : triangles_) edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
    const EdgeSplits splits(unbalanced_edges(edges), {in_line, compare});
    Vector<Triangle> pieces;
    for (const Triangle& triangle : triangles_) {
      if (!splits.split(triangle, pieces)) pieces.push_back(triangle);
    }
    EXPECT_TRUE(open_edges(pieces).empty());
    for (const auto [a, b, c] : pieces) EXPECT_FALSE(collinear(points_[a], points_[b], points_[c]));
    return questions;
  }

 private:
  std::map<Point, std::uint32_t> indices_;
  std::vector<Point> points_;
  std::vector<Triangle> triangles_;
};

TEST(UnbalancedEdges, CancelsOppositesAndKeepsMultiplicity) {
  const Vector<Edge> edges = {{7, 1}, {2, 3}, {1, 7}, {3, 2}, {3, 2}, {5, 5}, {3, 2}, {9, 0}};
  EXPECT_EQ(unbalanced_edges(edges), (Vector<Edge>{{3, 2}, {3, 2}, {9, 0}}));
}

TEST_F(TJunctions, CloseOnOneTwoOrThreeSides) {
  for (int i = 0; i < 27; ++i) {
    const double x = 20 * i;
    add_pillow({{{x, 0, 0}, {x + 8, 1, 0}, {x + 3, 8, 0}}},
               {1 << i % 3, 1 << i / 3 % 3, 1 << i / 9});
  }
  expect_closed_by_splitting();
}

TEST_F(TJunctions, NeedFewQuestionsOnALongLine) {
  add_pillow({{{0, 0, 0}, {8, 1, 0}, {3, 8, 0}}}, {2048, 1, 1});
  EXPECT_LT(expect_closed_by_splitting(), 2048U * 30);
}

TEST_F(TJunctions, NeedFewQuestionsAtACrowdedVertex) {
  for (int i = 0; i < 500; ++i) {
    add_pillow({{{0, 0, 0}, {64, 2.0 * i, 0}, {64, 2.0 * i + 1, 0}}}, {2, 1, 4});
  }
  EXPECT_LT(expect_closed_by_splitting(), 500U * 60);
}

}  // namespace
}  // namespace cleave::mesh_test
