// Points and rays against CGAL's exact predicates, with hit points from rational arithmetic.
#include <CGAL/AABB_face_graph_triangle_primitive.h>
#include <CGAL/AABB_traits.h>
#include <CGAL/AABB_tree.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Exact_rational.h>
#include <CGAL/Side_of_triangle_mesh.h>
#include <CGAL/Surface_mesh.h>

#include "support/seeds.hpp"
#include "support/solids.hpp"
#include "support/surface_mesh.hpp"

namespace cleave::test {
namespace {

using Rational = CGAL::Exact_rational;
using Exact = CGAL::Simple_cartesian<Rational>;

template <class Kernel>
typename Kernel::Point_3 point_in(const Vec3& p) {
  return {p.x, p.y, p.z};
}

class ProbeOracle {
 public:
  explicit ProbeOracle(const Mesh& mesh) : mesh_(mesh), peer_(surface_mesh_of<Peer>(mesh)) {}

  [[nodiscard]] Location classify(const Vec3& p) const {
    const CGAL::Bounded_side side = side_(point_in<CGAL::Epick>(p));
    if (side == CGAL::ON_BOUNDARY) return Location::boundary;
    return side == CGAL::ON_BOUNDED_SIDE ? Location::inside : Location::outside;
  }

  // The first point of the surface on the ray from `from` through `to`.
  [[nodiscard]] std::optional<Exact::Point_3> first_hit(const Vec3& from, const Vec3& to) const {
    std::vector<Peer::Face_index> faces;
    tree_.all_intersected_primitives(
        CGAL::Epick::Ray_3(point_in<CGAL::Epick>(from), point_in<CGAL::Epick>(to)),
        std::back_inserter(faces));
    const Exact::Ray_3 ray(point_in<Exact>(from), point_in<Exact>(to));
    std::optional<Exact::Point_3> first;
    const auto offer = [&](const Exact::Point_3& p) {
      if (!first || CGAL::has_smaller_distance_to_point(ray.source(), p, *first)) first = p;
    };
    for (const Peer::Face_index face : faces) {
      const auto corner = [&](int k) {
        return point_in<Exact>(mesh_.vertices[mesh_.triangles[face][k]]);
      };
      const auto common =
          CGAL::intersection(ray, Exact::Triangle_3(corner(0), corner(1), corner(2)));
      if (const auto* point = boost::get<Exact::Point_3>(&*common)) offer(*point);
      if (const auto* segment = boost::get<Exact::Segment_3>(&*common)) {
        offer(segment->source());
        offer(segment->target());
      }
    }
    return first;
  }

 private:
  using Peer = CGAL::Surface_mesh<CGAL::Epick::Point_3>;
  using Primitive = CGAL::AABB_face_graph_triangle_primitive<Peer>;
  using Boxes = CGAL::AABB_tree<CGAL::AABB_traits<CGAL::Epick, Primitive>>;

  Mesh mesh_;
  Peer peer_;
  Boxes tree_{peer_.faces().begin(), peer_.faces().end(), peer_};
  CGAL::Side_of_triangle_mesh<Peer, CGAL::Epick> side_{tree_};
};

bool is_nearest(double value, const Rational& exact) {
  const auto error = [&](double x) { return Rational(CGAL::abs(Rational(Rational(x) - exact))); };
  return error(value) <= error(std::nextafter(value, INFINITY)) &&
         error(value) <= error(std::nextafter(value, -INFINITY));
}

// On a grid of 2^-40, so that differences and midpoints are exact.
Vec3 snapped(Vec3 p) {
  const auto snap = [](double x) { return std::round(x * 0x1p40) * 0x1p-40; };
  return {snap(p.x), snap(p.y), snap(p.z)};
}

// At random, on a coarse lattice, at a vertex, on an edge, in a face, or a hair away from those.
Vec3 probe_of(const Mesh& mesh, Random& random) {
  const int kind = draw(random, 0, 5);
  const auto free = [&] {
    return kind == 0 ? draw_real(random, -3, 5) : 0.5 * draw(random, -5, 9);
  };
  if (kind < 2) return snapped({free(), free(), free()});
  const Triangle face =
      mesh.triangles[draw(random, 0, static_cast<int>(mesh.triangles.size()) - 1)];
  Vec3 p = {draw(random, 0, 3) == 0 ? draw(random, -1, 1) * 0x1p-48 : 0, 0, 0};
  for (int i = 0; i < 4; ++i) {
    const Vec3& corner = mesh.vertices[face[i % std::min(kind - 1, 3)]];
    p = {p.x + corner.x / 4, p.y + corner.y / 4, p.z + corner.z / 4};
  }
  return p;
}

void expect_agreement(const Solid& solid, const Mesh& mesh, Random& random) {
  const ProbeOracle oracle(mesh);
  for (int i = 0; i < 300; ++i) {
    const Vec3 from = probe_of(mesh, random), to = probe_of(mesh, random);
    const Location start = oracle.classify(from);
    ASSERT_EQ(solid.classify(from), start);
    if (from == to) continue;
    const auto hit = solid.raycast({from, {to.x - from.x, to.y - from.y, to.z - from.z}});
    const auto expected = oracle.first_hit(from, to);
    ASSERT_EQ(hit.has_value(), expected.has_value());
    if (!hit) continue;
    const auto [x, y, z] = hit->point;
    ASSERT_TRUE(is_nearest(x, expected->x()) && is_nearest(y, expected->y()) &&
                is_nearest(z, expected->z()));
    ASSERT_TRUE(start == Location::boundary || hit->enters == (start == Location::outside));
  }
}

TEST(ProbesAgainstCgal, AgreeOnRandomAndDegeneratePointsAndRays) {
  for (const std::uint64_t seed : seeds(8)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::array meshes = {
        mapped(tumbled(sphere_mesh(2, 12, 16), random, 1), snapped),
        mapped(cylinder_mesh(2, 0, 1, 60), snapped), lattice_tetrahedron_mesh(random, 4),
        (box_solid({0, 0, 0}, {4, 4, 2}) - box_solid({1, 1, 1}, {2, 5, 3})).to_mesh()};
    const Mesh& mesh = meshes[seed % 4];
    // The same set again, made of pieces whose corners no double holds.
    const Solid whole = solid_of(mesh), tool = solid_of(tumbled(sphere_mesh(2, 6, 7), random, 1));
    expect_agreement(seed / 4 % 2 == 0 ? whole : (whole - tool) | (whole & tool), mesh, random);
  }
}

}  // namespace
}  // namespace cleave::test
