#include <numeric>

#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

double total_volume(const std::vector<Mesh>& cells) {
  return std::transform_reduce(cells.begin(), cells.end(), 0.0, std::plus(), volume_of);
}

TEST(ConvexCells, AConvexSolidIsOneCell) {
  const Solid cube = box_solid({0, 0, 0}, {2, 2, 2});
  const Solid rod = solid_of(cylinder_mesh(1, -1, 1, 700));
  for (const Solid& solid : {cube, rod, cube & rod, cube | box_solid({2, 0, 0}, {3, 2, 2})}) {
    const std::vector<Mesh> cells = convex_cells(solid);
    ASSERT_EQ(cells.size(), 1);
    EXPECT_NEAR(volume_of(cells[0]), solid.volume(), 1e-12);
  }
}

TEST(ConvexCells, SimpleShapesGetTheFewest) {
  const Solid slab = box_solid({0, 0, 0}, {3, 3, 1});
  EXPECT_EQ(convex_cells(Solid()).size(), 0);
  EXPECT_EQ(convex_cells(slab - box_solid({1, 1, 0}, {3, 3, 1})).size(), 2);
  EXPECT_EQ(convex_cells(slab | box_solid({5, 1, 0}, {6, 2, 4})).size(), 2);
  EXPECT_EQ(convex_cells(slab - box_solid({1, 1, 0}, {2, 2, 1})).size(), 4);
  EXPECT_THROW(static_cast<void>(convex_cells(complement(slab))), Error);
}

TEST(ConvexCells, TheyAreClosedAndFillTheSolid) {
  for (const std::uint64_t seed : seeds(20)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Solid solid = box_solid({0, 0, 0}, {3, 3, 2});
    for (int i = 0; i < 3; ++i) {
      solid = symmetric_difference(solid, solid_of(lattice_tetrahedron_mesh(random, 4)));
    }
    const std::vector<Mesh> cells = convex_cells(solid);
    for (const Mesh& cell : cells) EXPECT_TRUE(is_closed(cell));
    EXPECT_NEAR(total_volume(cells), solid.volume(), 1e-11);
  }
}

TEST(ConvexCells, LongListsAreHalvedByWalls) {
  const Solid solid = solid_of(cylinder_mesh(1, 0, 1, 1100)) - box_solid({0, 0, 0.5}, {2, 2, 2});
  const std::vector<Mesh> cells = convex_cells(solid);
  EXPECT_LT(cells.size(), 100);
  EXPECT_NEAR(total_volume(cells), solid.volume(), 1e-11);
}

}  // namespace
}  // namespace cleave::test
