// CGAL's corefinement on its exact kernel, which shares no code and no method with ours.
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Polygon_mesh_processing/corefinement.h>
#include <CGAL/Surface_mesh.h>

#include <set>

#include "support/seeds.hpp"
#include "support/solids.hpp"
#include "support/surface_mesh.hpp"

namespace cleave::test {
namespace {

namespace pmp = CGAL::Polygon_mesh_processing;
using Exact = CGAL::Surface_mesh<CGAL::Epeck::Point_3>;
using Rational = CGAL::Epeck::FT::ET;

// The union, the intersection and the two differences. CGAL declines those that touch themselves.
std::array<std::optional<Exact>, 4> booleans_of(Exact a, Exact b) {
  std::array<Exact, 4> meshes;
  const std::array<bool, 4> made = pmp::corefine_and_compute_boolean_operations(
      a, b, {{meshes.data(), &meshes[1], &meshes[2], &meshes[3]}});
  std::array<std::optional<Exact>, 4> results;
  for (int i = 0; i < 4; ++i) {
    if (made[i]) results[i] = std::move(meshes[i]);
  }
  return results;
}

double nearest_double(const CGAL::Epeck::FT& number) {
  const Rational& exact = number.exact();
  const auto [low, high] = CGAL::to_interval(exact);
  const Rational below = exact - Rational(low), above = Rational(high) - exact;
  const bool low_is_even = std::bit_cast<std::uint64_t>(low) % 2 == 0;
  return below < above || (below == above && low_is_even) ? low : high;
}

Mesh rounded_mesh(Exact exact) {
  exact.collect_garbage();
  Mesh mesh;
  for (const auto& p : exact.points()) {
    mesh.vertices.push_back({nearest_double(p.x()), nearest_double(p.y()), nearest_double(p.z())});
  }
  for (const auto face : exact.faces()) {
    const auto side = exact.halfedge(face);
    mesh.triangles.push_back(
        {exact.source(side), exact.target(side), exact.target(exact.next(side))});
  }
  return mesh;
}

// CGAL keeps every point where an edge meets a face, so it has each of our vertices, bit for bit.
void expect_same_solid(const Solid& ours, const Exact& exact) {
  const Mesh theirs = rounded_mesh(exact);
  EXPECT_NEAR(ours.volume(), volume_of(theirs), 1e-12);
  EXPECT_NEAR(ours.area(), area_of(theirs), 1e-11);
  EXPECT_EQ(ours.is_empty(), theirs.triangles.empty());
  EXPECT_TRUE(exports_faithfully(ours));
  std::set<std::array<double, 3>> points;
  for (const auto& [x, y, z] : theirs.vertices) points.insert({x, y, z});
  for (const auto& [x, y, z] : ours.to_mesh().vertices) {
    EXPECT_TRUE(points.contains({x, y, z})) << x << ' ' << y << ' ' << z;
  }
}

Mesh any_shape(Random& random, bool on_lattice) {
  if (on_lattice) return lattice_tetrahedron_mesh(random, 3);
  const std::array shapes = {sphere_mesh(1, 5, 7), cylinder_mesh(0.5, -1.5, 1.5, 9),
                             cone_mesh(1, 1.5, 8), box_mesh({-1, -1, -0.3}, {1, 1, 0.3})};
  return tumbled(shapes[random() % shapes.size()], random, 0.5);
}

TEST(CgalOracle, AgreesOnBooleans) {
  int compared = 0;
  for (const std::uint64_t seed : seeds(60)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Mesh first = any_shape(random, seed % 5 != 0), second = any_shape(random, seed % 5 != 0);
    const Solid a = solid_of(first), b = solid_of(second);
    const Context context = {.full_tree = seed % 2 == 1};
    const std::array ours = {unite(a, b, context), intersect(a, b, context),
                             subtract(a, b, context), subtract(b, a, context)};
    const auto theirs = booleans_of(surface_mesh_of<Exact>(first), surface_mesh_of<Exact>(second));
    for (int i = 0; i < 4; ++i) {
      if (!theirs[i]) continue;
      expect_same_solid(ours[i], *theirs[i]);
      ++compared;
    }
  }
  EXPECT_GT(compared, 120);
}

TEST(CgalOracle, AgreesThatOverlappingShellsImportAsTheirUnion) {
  for (const std::uint64_t seed : seeds(6)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Mesh shells = any_shape(random, false);
    auto united = surface_mesh_of<Exact>(shells);
    for (int i = 0; i < 2; ++i) {
      const Mesh next = any_shape(random, false);
      shells = joined(shells, next);
      united = booleans_of(united, surface_mesh_of<Exact>(next))[0].value();
    }
    expect_same_solid(Solid::from_mesh(shells), united);
  }
}

}  // namespace
}  // namespace cleave::test
