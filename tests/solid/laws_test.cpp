// Set identities on solids from a coarse lattice, where shared faces, edges and corners are common.
#include <algorithm>
#include <bitset>

#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

const Context full_tree = {.full_tree = true};

// A solid made of unit cubes, with plain bit arithmetic as its oracle.
struct Blocks {
  static constexpr int size = 5;
  Solid solid;
  std::bitset<size * size * size> cells;

  [[nodiscard]] bool has(std::array<int, 3> p) const {
    return std::ranges::all_of(p, [](int c) { return c >= 0 && c < size; }) &&
           cells[(p[0] * size + p[1]) * size + p[2]];
  }

  // The number of unit squares on the boundary that lie across `axis`.
  [[nodiscard]] int squares(int axis) const {
    int count = 0;
    for (int i = 0; i < size * size * size; ++i) {
      for (const int step : {-1, 1}) {
        std::array p = {i / size / size, i / size % size, i % size};
        p[axis] += step;
        count += cells[i] && !has(p) ? 1 : 0;
      }
    }
    return count;
  }
};

// Three times a rotation, on integers: slanted faces that still coincide exactly.
Vec3 slant(Vec3 p) {
  return {2 * p.x - p.y + 2 * p.z, 2 * p.x + 2 * p.y - p.z, -p.x + 2 * p.y + 2 * p.z};
}

Blocks random_block(Random& random, bool slanted) {
  std::array<int, 3> low, high;
  for (int k = 0; k < 3; ++k) {
    low[k] = draw(random, 0, Blocks::size - 1);
    high[k] = draw(random, low[k] + 1, Blocks::size);
  }
  // The lattice lies round the origin, and zeros have either sign, as in a mirrored part.
  const auto corner = [&](std::array<int, 3> p) {
    const auto along = [&](int k) { return draw(random, 0, 1) == 0 ? p[k] - 2.0 : -(2.0 - p[k]); };
    return Vec3{along(0), along(1), along(2)};
  };
  const Vec3 from = corner(low);
  const Mesh mesh = box_mesh(from, corner(high));
  Blocks blocks = {solid_of(slanted ? mapped(mesh, slant) : mesh), {}};
  for (int x = low[0]; x < high[0]; ++x) {
    for (int y = low[1]; y < high[1]; ++y) {
      for (int z = low[2]; z < high[2]; ++z)
        blocks.cells.set((x * Blocks::size + y) * Blocks::size + z);
    }
  }
  return blocks;
}

Blocks random_blocks(Random& random, bool slanted, int depth, const Context& context) {
  if (depth == 0) return random_block(random, slanted);
  const Blocks a = random_blocks(random, slanted, depth - 1, context);
  const Blocks b = random_blocks(random, slanted, draw(random, 0, depth - 1), context);
  switch (draw(random, 0, 5)) {
    case 0:
      return {intersect(a.solid, b.solid, context), a.cells & b.cells};
    case 1:
      return {subtract(a.solid, b.solid, context), a.cells & ~b.cells};
    case 2:
    case 3:
      return {symmetric_difference(a.solid, b.solid, context), a.cells ^ b.cells};
    default:
      return {unite(a.solid, b.solid, context), a.cells | b.cells};
  }
}

void expect_matches_cells(std::uint64_t seed, const Context& context) {
  Random random(seed);
  const bool slanted = seed % 2 == 1;
  const Blocks blocks = random_blocks(random, slanted, 5, context);
  const double unit = slanted ? 3 : 1;
  const int squares = blocks.squares(0) + blocks.squares(1) + blocks.squares(2);
  EXPECT_NEAR(blocks.solid.volume(), static_cast<double>(blocks.cells.count()) * unit * unit * unit,
              1e-8);
  EXPECT_NEAR(blocks.solid.area(), squares * unit * unit, 1e-8);
  EXPECT_EQ(blocks.solid.is_empty(), blocks.cells.none());
  EXPECT_TRUE(exports_faithfully(blocks.solid));
}

Solid random_tetrahedra(Random& random, int count) {
  Solid solid;
  for (int i = 0; i < count; ++i) {
    const Solid next = solid_of(lattice_tetrahedron_mesh(random, 3));
    solid = draw(random, 0, 2) == 0 ? symmetric_difference(solid, next) : unite(solid, next);
  }
  return solid;
}

// Calls check(a, b) on seeded pairs that touch in every degenerate way.
template <class Check>
void for_lattice_pairs(std::uint64_t count, const Check& check) {
  for (const std::uint64_t seed : seeds(count)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Solid a = random_tetrahedra(random, draw(random, 1, 4));
    check(a, random_tetrahedra(random, draw(random, 1, 3)));
  }
}

TEST(BooleanLaws, BlocksMatchCellCounting) {
  for (const std::uint64_t seed : seeds(150)) {
    SCOPED_TRACE(seed);
    expect_matches_cells(seed, {});
  }
}

TEST(BooleanLaws, BlocksMatchCellCountingInFullTrees) {
  for (const std::uint64_t seed : seeds(40)) {
    SCOPED_TRACE(seed);
    expect_matches_cells(seed, full_tree);
  }
}

TEST(BooleanLaws, APartAndItsMirrorImageLoseTheFaceBetweenThem) {
  const Solid part = box_solid({0, 0, 0}, {1, 2, 2}), image = box_solid({-1, 1, 1}, {-0.0, 3, 3});
  EXPECT_EQ((part | image).area(), 30);
  EXPECT_EQ((image | part).area(), 30);
}

TEST(BooleanLaws, ACutAndItsOffcutMakeUpTheStock) {
  for_lattice_pairs(80, [](const Solid& stock, const Solid& tool) {
    const Solid kept = stock - tool, offcut = stock & tool;
    EXPECT_TRUE(same_set(kept | offcut, stock));
    EXPECT_TRUE((kept & offcut).is_empty());
    EXPECT_NEAR(kept.volume() + offcut.volume(), stock.volume(), 1e-10);
    EXPECT_TRUE(exports_faithfully(kept));
    EXPECT_TRUE(exports_faithfully(kept | offcut));
  });
}

TEST(BooleanLaws, DeMorgan) {
  for_lattice_pairs(50, [](const Solid& a, const Solid& b) {
    EXPECT_TRUE(same_set(complement(a | b), complement(b) & complement(a)));
    EXPECT_TRUE(same_set(complement(a & b), complement(b) | complement(a)));
  });
}

TEST(BooleanLaws, ASolidLessItselfIsEmpty) {
  for_lattice_pairs(50, [](const Solid& a, const Solid& b) {
    const Solid same = (a | b) - (b - a);
    EXPECT_TRUE(subtract(a, a).is_empty());
    EXPECT_TRUE((a - same).is_empty());
    EXPECT_TRUE((same - a).is_empty());
    EXPECT_TRUE(complement(a | complement(same)).is_empty());
  });
}

TEST(BooleanLaws, SameSetSeesEveryDifference) {
  for_lattice_pairs(50, [](const Solid& a, const Solid& b) {
    EXPECT_EQ(same_set(a, a | b), (b - a).volume() < 1e-9);
    EXPECT_FALSE(same_set(a, complement(a)));
  });
}

TEST(BooleanLaws, FullTreesGiveTheSameSolids) {
  for_lattice_pairs(30, [](const Solid& a, const Solid& b) {
    EXPECT_TRUE(same_set(unite(a, b), unite(a, b, full_tree)));
    EXPECT_TRUE(same_set(intersect(a, b), intersect(a, b, full_tree), full_tree));
    EXPECT_TRUE(same_set(subtract(a, b), subtract(a, b, full_tree)));
    const Solid odd = symmetric_difference(a, b, full_tree);
    EXPECT_TRUE(same_set(symmetric_difference(a, b), odd));
    EXPECT_TRUE(exports_faithfully(odd));
  });
}

TEST(BooleanLaws, HoldOnCurvedSolids) {
  for (const std::uint64_t seed : seeds(6)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Solid ball = solid_of(tumbled(sphere_mesh(1, 16, 24), random, 0.3));
    const Solid rod = solid_of(tumbled(cylinder_mesh(0.4, -2, 2, 48), random, 0.5));
    const Solid stock =
        ball | solid_of(tumbled(box_mesh({-1, -1, -0.2}, {1, 1, 0.2}), random, 0.3));
    const Solid kept = stock - rod, offcut = stock & rod;
    EXPECT_TRUE(same_set(kept | offcut, stock));
    EXPECT_TRUE(same_set(kept, subtract(stock, rod, full_tree)));
    EXPECT_NEAR(kept.volume() + offcut.volume(), stock.volume(), 1e-12);
    EXPECT_TRUE(exports_faithfully(kept));
    EXPECT_TRUE(exports_faithfully(kept | offcut));
  }
}

// No wall parts these slivers, so they meet in one crowded cell: whole, cut before, and placed.
TEST(BooleanLaws, HoldOnSlantedCylindersThatAreNearlyParallel) {
  constexpr int sides = 300;
  const auto slanted = [](const Mesh& mesh) {
    Random random(3);
    return solid_of(tumbled(mesh, random, 0));
  };
  const Mesh rod = cylinder_mesh(1, 0, 10, sides);
  const Mesh drill = moved(cylinder_mesh(1, -1, 11, sides), {0.01, 0.0003, 0});
  const Solid upright = solid_of(rod) - solid_of(drill);
  const Solid kept = slanted(rod) - slanted(drill);
  EXPECT_NEAR(kept.volume(), upright.volume(), 1e-10);
  EXPECT_TRUE(exports_faithfully(kept));
  EXPECT_TRUE(same_set(kept | (slanted(rod) & slanted(drill)), slanted(rod)));

  const Affine turn = Affine::rotation({1, 2, 3}, 50);
  EXPECT_TRUE(same_set(solid_of(rod).transformed(turn) - solid_of(drill).transformed(turn),
                       upright.transformed(turn)));
}

// So many tools are subtracted by areas, and so many cutters divide one face between tasks.
TEST(BooleanLaws, HoldOnALargePatternOfHoles) {
  constexpr int side = 19, sides = 24;
  const Solid plate = box_solid({0, 0, 0}, {side, side, 1});
  const Mesh drill = cylinder_mesh(0.3, 0, 1, sides);
  std::vector<Solid> drills, pins;
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) {
      drills.push_back(solid_of(moved(drill, {x + 0.5, y + 0.5, 0})));
      if (x < 4) pins.push_back(solid_of(moved(drill, {x + 0.5, y + 0.5, 1})));
    }
  }
  const Solid drilled = subtract(plate, drills);
  const Mesh mesh = drilled.to_mesh();
  EXPECT_NEAR(drilled.volume(), side * side * (1 - volume_of(drill)), 1e-9);
  EXPECT_EQ(mesh.vertices.size(), 8 + side * side * 2 * sides);
  EXPECT_TRUE(is_closed(mesh));
  EXPECT_TRUE(same_bytes(subtract(plate, drills, {.threads = 1}).to_mesh(), mesh));

  // Tools that only stand on a face leave it whole, however many they are.
  EXPECT_TRUE(same_bytes(subtract(plate, pins).to_mesh(), plate.to_mesh()));
  EXPECT_TRUE(same_set(subtract(plate | unite(pins), pins), plate));
}

TEST(BooleanLaws, ListsMatchOneOperandAtATime) {
  for (const std::uint64_t seed : seeds(15)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    std::vector<Solid> solids;
    Solid any, odd, all = complement({});
    for (int i = draw(random, 0, 8); i > 0; --i) {
      const Solid next = random_block(random, true).solid;
      solids.push_back(next);
      any = any | next;
      odd = symmetric_difference(odd, next);
      all = all & next;
    }
    EXPECT_TRUE(same_set(unite(solids), any));
    EXPECT_TRUE(same_set(symmetric_difference(solids), odd));
    EXPECT_TRUE(same_set(intersect(solids), all));
    const Solid stock = random_block(random, true).solid;
    EXPECT_TRUE(same_set(subtract(stock, solids), stock - any));
  }
}

}  // namespace
}  // namespace cleave::test
