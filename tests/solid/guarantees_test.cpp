// What solid.hpp promises beyond the laws of sets.
#include <pthread.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

Mesh scaled_by(const Mesh& mesh, double s) {
  return mapped(mesh, [=](Vec3 p) { return Vec3{s * p.x, s * p.y, s * p.z}; });
}

using Coordinates = std::array<double, 3>;

std::set<Coordinates> corners_of(const Mesh& mesh) {
  std::set<Coordinates> corners;
  for (const auto& [x, y, z] : mesh.vertices) corners.insert({x, y, z});
  return corners;
}

// Scaling by a power of two commutes with every exact step, and with rounding. It may change which
// triangles are chosen, and so whether any needs mending.
TEST(Scales, GiveTheSameCornersFromTheSmallestToTheLargest) {
  for (const std::uint64_t seed : seeds(2)) {
    Random random(seed);
    const Mesh a = tumbled(sphere_mesh(1, 4, 6), random, 0.3);
    const Mesh b = tumbled(cylinder_mesh(0.5, -2, 2, 5), random, 0.3);
    const Mesh expected = (solid_of(a) - solid_of(b)).to_mesh();
    for (const int exponent : {-990, -530, -350, -170, 170, 340, 511, 700, 990}) {
      SCOPED_TRACE(exponent);
      const double s = std::ldexp(1, exponent);
      const Solid cut = subtract(Solid::from_mesh(scaled_by(a, s)),
                                 Solid::from_mesh(scaled_by(b, s)), {.full_tree = seed % 2 == 1});
      ExportReport report;
      const Mesh mesh = cut.to_mesh({.report = &report});
      EXPECT_TRUE(is_closed(mesh));
      if (report.rounds == 0) {
        EXPECT_EQ(corners_of(mesh), corners_of(scaled_by(expected, s)));
      }
      EXPECT_GE(cut.volume(), 0);
      EXPECT_GE(cut.area(), 0);
    }
  }
}

TEST(Scales, LawsHoldAmongSubnormalsAndFarFromTheOrigin) {
  for (const std::uint64_t seed : seeds(12)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto next = [&] {
      const Mesh mesh = lattice_tetrahedron_mesh(random, 4);
      return solid_of(seed % 2 == 0 ? scaled_by(mesh, 0x1p-1074)
                                    : moved(mesh, {0x1p52, -0x1p52, 1e15}));
    };
    const Solid first = next(), stock = first | next(), tool = next();
    EXPECT_TRUE(same_set((stock - tool) | (stock & tool), stock));
    EXPECT_TRUE(((stock - tool) & tool).is_empty());
    EXPECT_FALSE(stock.is_empty());
  }
}

TEST(Scales, AHugeCutterHalvesASmallPart) {
  const Solid ball = solid_of(sphere_mesh(1, 8, 12));
  for (const double far : {1e38, 1e299}) {
    const Solid half = ball - box_solid({-far, -far, 0}, {far, far, far});
    EXPECT_NEAR(half.volume(), ball.volume() / 2, 1e-13);
    EXPECT_TRUE(exports_faithfully(half));
  }
}

// Each triangle by its coordinates, from its least corner.
std::set<std::array<Coordinates, 3>> triangles_of(const Mesh& mesh) {
  std::set<std::array<Coordinates, 3>> triangles;
  for (const Triangle& triangle : mesh.triangles) {
    std::array<Coordinates, 3> corners;
    for (int i = 0; i < 3; ++i) {
      const auto& [x, y, z] = mesh.vertices[triangle[i]];
      corners[i] = {x, y, z};
    }
    std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
    triangles.insert(corners);
  }
  return triangles;
}

TEST(Output, KeepsUntouchedTrianglesAsTheyCame) {
  Random random(1);
  const Mesh ball = tumbled(sphere_mesh(1, 20, 30), random, 0);
  for (const bool full_tree : {false, true}) {
    const Solid cut =
        subtract(solid_of(ball), box_solid({0.3, -2, -2}, {2, 2, 2}), {.full_tree = full_tree});
    const auto kept = triangles_of(cut.to_mesh());
    for (const auto& corners : triangles_of(ball)) {
      const bool untouched =
          std::ranges::all_of(corners, [](const Coordinates& p) { return p[0] < 0.3; });
      EXPECT_EQ(kept.contains(corners), untouched);
    }
  }
}

TEST(Output, HasNoVertexThatOnlyAPartitionMade) {
  constexpr int holes = 25, sides = 24;
  std::vector<Solid> drills;
  for (int i = 0; i < holes; ++i) {
    const int row = i / 5;
    drills.push_back(
        solid_of(moved(cylinder_mesh(0.3, -1, 2, sides), {0.5 + i % 5, 0.5 + row, 0})));
  }
  for (const bool full_tree : {false, true}) {
    const Solid plate = subtract(box_solid({0, 0, 0}, {5, 5, 1}), drills, {.full_tree = full_tree});
    EXPECT_EQ(plate.to_mesh().vertices.size(), 8 + holes * 2 * sides);
  }
}

TEST(Output, DoesNotDependOnWhatAnOperandWasUsedForBefore) {
  Random random(2);
  const Mesh ball = tumbled(sphere_mesh(1, 40, 60), random, 0);
  const Solid rod = solid_of(tumbled(cylinder_mesh(0.4, -2, 2, 40), random, 0.3));
  const Solid expected = solid_of(ball) - rod, used = solid_of(ball);
  for (int round = 0; round < 4; ++round) {
    const Solid other = solid_of(tumbled(sphere_mesh(0.4, 6, 8), random, 1));
    EXPECT_GE(unite(other, used, {.full_tree = round == 2}).volume(), used.volume() - 1e-12);
    EXPECT_TRUE(same_bytes((used - rod).to_mesh(), expected.to_mesh()));
    EXPECT_EQ((used - rod).volume(), expected.volume());
  }
}

TEST(Solids, KeepTheirValueWhateverIsMadeFromThem) {
  Random random(3);
  std::vector<Solid> history = {solid_of(sphere_mesh(1, 16, 24))};
  std::vector<Mesh> meshes;
  for (int step = 0; step < 12; ++step) {
    meshes.push_back(history.back().to_mesh());
    history.push_back(history.back() - solid_of(tumbled(sphere_mesh(0.4, 4, 6), random, 0.8)));
  }
  for (std::size_t step = 0; step < meshes.size(); ++step) {
    EXPECT_TRUE(same_bytes(history[step].to_mesh(), meshes[step]));
    history[step] = {};
  }
}

TEST(Solids, MayBeEmptyOrUnbounded) {
  const Solid none, all = complement(none), box = box_solid({0, 0, 0}, {1, 2, 3});
  const Solid outside = complement(box);
  EXPECT_TRUE(Solid::from_mesh({}).is_empty());
  EXPECT_TRUE(none.to_mesh().vertices.empty());
  EXPECT_EQ(none.volume(), 0);
  EXPECT_GT(none.bounds().min.x, none.bounds().max.x);
  for (const Solid& same : {box | none, none | box, box - none, box & all, all - outside,
                            symmetric_difference(all, outside)}) {
    EXPECT_TRUE(same_bytes(same.to_mesh(), box.to_mesh()));
  }
  for (const Solid& empty : {box & none, none - box, box - all, box & outside}) {
    EXPECT_TRUE(empty.is_empty());
  }
  for (const Solid& endless : {all, outside, outside - box_solid({0, 0, 1}, {5, 5, 5})}) {
    EXPECT_FALSE(endless.is_bounded());
    EXPECT_EQ(endless.volume(), HUGE_VAL);
    EXPECT_EQ(endless.bounds().min.z, -HUGE_VAL);
    EXPECT_THROW(static_cast<void>(endless.to_mesh()), Error);
  }
  EXPECT_DOUBLE_EQ(outside.area(), 22);
}

TEST(Solids, HaveTheBoundsOfTheirMeshes) {
  for (const std::uint64_t seed : seeds(15)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Solid ball = solid_of(tumbled(sphere_mesh(1, 6, 8), random, 0.3));
    const Solid solid =
        (ball & solid_of(tumbled(cone_mesh(1, 2, 7), random, 0.3)))
            .transformed(
                {{{{1, 0.1 * static_cast<double>(seed % 2), 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}});
    const Mesh mesh = solid.to_mesh();
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      const auto [least, most] = std::ranges::minmax(mesh.vertices, {}, axis);
      EXPECT_EQ(solid.bounds().min.*axis, least.*axis);
      EXPECT_EQ(solid.bounds().max.*axis, most.*axis);
    }
  }
}

// The face planes of a convex solid make a classic BSP tree as deep as it has faces.
void* cut_a_million_triangles(void* /*unused*/) {
  const Solid ball = solid_of(sphere_mesh(1, 501, 1000));
  const Solid rod = solid_of(moved(cylinder_mesh(0.03, -2, 2, 16), {0.01, 0.6, 0}));
  const Solid cut = subtract(ball, rod, {.threads = 1});
  const Solid offcut = intersect(ball, rod, {.threads = 1, .full_tree = true});
  EXPECT_NEAR(cut.volume() + offcut.volume(), ball.volume(), 1e-10);
  EXPECT_NEAR(volume_of(cut.to_mesh({}, {.threads = 1})), cut.volume(), 1e-10);
  EXPECT_NEAR(offcut.volume(), 0.0044, 0.0001);
  return nullptr;
}

TEST(Solids, OfAMillionTrianglesNeedLittleStack) {
  pthread_attr_t attributes;
  pthread_t thread;
  ASSERT_EQ(pthread_attr_init(&attributes), 0);
  ASSERT_EQ(pthread_attr_setstacksize(&attributes, 512 * 1024), 0);
  ASSERT_EQ(pthread_create(&thread, &attributes, cut_a_million_triangles, nullptr), 0);
  EXPECT_EQ(pthread_join(thread, nullptr), 0);
  pthread_attr_destroy(&attributes);
}

// Open, inside out in places, doubled or crossing itself, as the seed says.
Mesh broken_mesh(Random& random) {
  Mesh mesh = draw(random, 0, 1) == 0 ? moved(sphere_mesh(1.5, 5, 8), {1, 1, 1})
                                      : box_mesh({0, 0, 0}, {2, 2, 2});
  for (int faults = draw(random, 1, 6); faults > 0; --faults) {
    Triangle& victim = mesh.triangles[random() % mesh.triangles.size()];
    switch (draw(random, 0, 5)) {
      case 0:
        victim = {0, 0, 0};
        break;
      case 1:
        std::swap(victim[0], victim[1]);
        break;
      case 2:
        victim[0] = random() % mesh.vertices.size();
        break;
      case 3:
        mesh.triangles.push_back(victim);
        break;
      case 4:
        mesh = joined(mesh, lattice_tetrahedron_mesh(random, 3));
        break;
      default:
        mesh = reversed(mesh);
    }
  }
  return mesh;
}

// The results mean nothing, but each call must return one or throw Error.
TEST(Solids, WronglySaidToBeValidDoNoHarm) {
  for (const std::uint64_t seed : seeds(100)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Context context = {.full_tree = seed % 5 == 0};
    try {
      const Solid a = solid_of(broken_mesh(random)), b = solid_of(broken_mesh(random));
      const Solid cut =
          seed % 2 == 0 ? subtract(a, b, context) : symmetric_difference(a, b, context);
      const Solid solid = unite(cut, solid_of(broken_mesh(random)), context);
      EXPECT_GE(solid.area(), 0);
      const Mesh mesh = solid.to_mesh();
      for (const Triangle& triangle : mesh.triangles) {
        ASSERT_LT(std::ranges::max(triangle), mesh.vertices.size());
      }
    } catch (const Error& error) {
      EXPECT_NE(error.code(), ErrorCode::limit_exceeded);
    }
  }
}

}  // namespace
}  // namespace cleave::test
