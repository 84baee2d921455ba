// Each stage of each predicate against the last, and each error bound against exact values.
#include "geometry/predicates.hpp"

#include <deque>

#include "geometry/cell.hpp"
#include "geometry/homogeneous.hpp"
#include "geometry/orientation.hpp"
#include "support/seeds.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

using Big = BigDyadic;

Big magnitude(const Big& x) { return x * Big(x.sign()); }

// Points on a small lattice or a few roundings off it, so most predicates are zero or nearly so.
// The lattice has any size that a solid may have, and may lie far from the origin.
class NearLattice {
 public:
  explicit NearLattice(std::uint64_t seed) : random_(seed) {
    constexpr std::array units = {1.0,    0.1,     1e-320, 1e-300, 1e-160, 1e-105, 1e-52,
                                  1.0e52, 2.0e102, 3e153,  1e200,  1e285,  2e298};
    for (double& unit : unit_) unit = units[seed % units.size()];
    if (draw(random_, 0, 4) == 0) {
      for (double& unit : unit_) unit = units[random_() % units.size()];
    }
    shift_ = draw(random_, 0, 2) == 0 && max_norm(unit_) < 1e286 ? 1e12 : 0;
  }

  Point point() {
    Point p;
    const bool nudged = draw(random_, 0, 3) == 0;
    for (int k = 0; k < 3; ++k) {
      p[k] = (shift_ + draw(random_, -2, 2)) * unit_[k];
      if (nudged) p[k] = std::nextafter(p[k], draw(random_, -1, 1) * coordinate_limit);
    }
    return p;
  }

  std::array<Point, 3> triangle() {
    while (true) {
      const std::array points = {point(), point(), point()};
      if (!collinear(points[0], points[1], points[2])) return points;
    }
  }

  Ref<Placement> placement() {
    AffineRows<double> rows;
    for (int k = 0; k < 3; ++k) {
      for (double& entry : rows[k]) entry = 0.1 * draw(random_, -2, 2);
      rows[k][k] = draw(random_, 0, 1) == 0 ? 0.7 : -1;
      rows[k][3] *= unit_[k];
    }
    return Ref<Placement>::make(rows);
  }

  Random& random() { return random_; }

 private:
  Random random_;
  Point unit_;
  double shift_;
};

TEST(Orientation, EachStageAgreesWithTheLastOrDeclines) {
  int filtered = 0, integer = 0, neither = 0;
  for (const std::uint64_t seed : seeds(130)) {
    SCOPED_TRACE(seed);
    NearLattice lattice(seed);
    for (int round = 0; round < 60; ++round) {
      const Point a = lattice.point(), b = lattice.point(), c = lattice.point();
      const Point d = round % 3 == 0 ? b + (c - a) : lattice.point();
      const Triple<Big> origin = lift<Big>(a);
      const Triple<Big> normal = cross(lift<Big>(b) - origin, lift<Big>(c) - origin);
      const int sign = dot(normal, lift<Big>(d) - origin).sign();
      EXPECT_EQ(orient3d_filtered(a, b, c, d).value_or(sign), sign);
      EXPECT_EQ(orient3d_integer(a, b, c, d).value_or(sign), sign);
      EXPECT_EQ(orient3d_dyadic(a, b, c, d), sign);
      EXPECT_EQ(orient3d_unfiltered(a, b, c, d), sign);
      EXPECT_TRUE(std::ranges::count(std::array{0, sign},
                                     handedness_filtered({a, 0}, {b, 0}, {c, 0}, {d, 0})));
      ++(orient3d_filtered(a, b, c, d)  ? filtered
         : orient3d_integer(a, b, c, d) ? integer
                                        : neither);

      const int axis = round % 3, turning = normal[axis].sign();
      EXPECT_EQ(orient2d_filtered(a, b, c, axis).value_or(turning), turning);
      EXPECT_EQ(orient2d_integer(a, b, c, axis).value_or(turning), turning);
      EXPECT_EQ(orient2d_dyadic(a, b, c, axis), turning);
      EXPECT_EQ(orient2d_unfiltered(a, b, c, axis), turning);
    }
  }
  EXPECT_GT(std::min({filtered, integer, neither}), 100);
}

// The first component of the cross product overflows, though no product of two lengths does.
TEST(Orientation, AnOverflowInTheValueAloneGivesNoSign) {
  const double s = 1e154;
  const Point a = {0, 0, 0}, b = {s, s, s}, c = {0, -s, s}, d = {1e-9, 1e-3, 0};
  ASSERT_EQ(orient3d(a, b, c, d), -1);
  EXPECT_LE(handedness_filtered({a, 0}, {b, 0}, {c, 0}, {d, 0}), 0);
}

// Whether the estimate's box holds the exact point, and rounded() is the double nearest to it.
testing::AssertionResult is_well_estimated(const Vertex& vertex) {
  const Homogeneous<Big> exact = homogeneous<Big>(vertex);
  const Point rounded = vertex.rounded();
  if (max_norm(rounded) > coordinate_limit) return testing::AssertionSuccess();
  const Box box = vertex.box();
  for (int k = 0; k < 3; ++k) {
    const auto above = [&](double x) {
      return (exact.xyz[k] - Big(x) * exact.w).sign() * exact.w.sign();
    };
    if (!std::isfinite(box.size()[k]) || above(box.low[k]) < 0 || above(box.high[k]) > 0) {
      return testing::AssertionFailure()
             << rounded[k] << " is not within " << vertex.error << " of " << vertex.at[k];
    }
    const auto distance = [&](double x) { return magnitude(exact.xyz[k] - Big(x) * exact.w); };
    for (const double way : {-infinity, infinity}) {
      if ((distance(std::nextafter(rounded[k], way)) - distance(rounded[k])).sign() < 0) {
        return testing::AssertionFailure() << rounded[k] << " is not the nearest";
      }
    }
  }
  return testing::AssertionSuccess();
}

// Some positive multiple of the exact normal must be within the error of the estimate.
void expect_good_normal(const Plane& plane) {
  const Triple<Big> exact = plane.equation<Big>().normal;
  const PlaneEstimate& estimate = plane.estimate();
  ASSERT_LT(estimate.normal_error, 0x1p-30);
  ASSERT_LE(max_norm(estimate.normal), 1);
  const Big error(estimate.normal_error - 0x1p-50);
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(plane.normal_sign(i), exact[i].sign());
    const Big reach = error * (magnitude(exact[next_axis(i)]) + magnitude(exact[last_axis(i)]));
    EXPECT_LE((magnitude(cross_along(lift<Big>(estimate.normal), exact, i)) - reach).sign(), 0);
  }
}

// Planes, some of them placed, and vertices of every kind that they define.
struct Arrangement {
  std::deque<Plane> planes;
  std::deque<Vertex> vertices;

  explicit Arrangement(NearLattice& lattice, int placings) {
    Ref<Placement> frame = placings > 0 ? lattice.placement() : Ref<Placement>();
    if (placings > 1) frame = Ref<Placement>::make(*lattice.placement(), *frame);
    for (int i = 0; i < 4; ++i) {
      planes.emplace_back(lattice.triangle(), i < 3 ? frame.get() : nullptr, new_plane_ids(1));
    }
    const auto [a, b, c] = planes[0].points();
    planes.emplace_back(std::array{c, b, a}, frame.get(), new_plane_ids(1));
    planes.emplace_back(1, lattice.point()[1]);
    for (int i = 0; i < 4; ++i) {
      const Plane &support = planes[i], &first = planes[(i + 1) % 6], &second = planes[i + 2];
      add(Vertex::corner(support, i % 3));
      const Triple<Big> along = support.point<Big>(1) - support.point<Big>(0);
      const auto normal = [](const Plane& plane) { return plane.equation<Big>().normal; };
      if (dot(along, normal(second)).sign() != 0) {
        add(Vertex::crossing(support, Line::edge(support, 0), second));
      }
      if (dot(cross(normal(support), normal(first)), normal(second)).sign() != 0) {
        add(Vertex::crossing(support, Line::cut(first), second));
      }
    }
    const std::size_t count = vertices.size();
    add(Vertex::inside(vertices[0], vertices[1], vertices[count - 1], placings));
  }

  // Nearly parallel planes may meet beyond the range of any solid.
  void add(const Vertex& vertex) {
    if (max_norm(vertex.rounded()) < coordinate_limit) vertices.push_back(vertex);
  }
};

TEST(Estimates, HoldTheExactValuesAtEveryScale) {
  for (const std::uint64_t seed : seeds(78)) {
    SCOPED_TRACE(seed);
    NearLattice lattice(seed);
    const Arrangement all(lattice, static_cast<int>(seed % 3));
    for (const Plane& plane : all.planes) expect_good_normal(plane);
    for (const Vertex& vertex : all.vertices) {
      EXPECT_TRUE(is_well_estimated(vertex)) << "kind " << static_cast<int>(vertex.kind);
    }
  }
}

TEST(Estimates, HoldACutTooNearTheEndOfItsEdgeForTheRatioToBeADouble) {
  const Plane face({{{0, 0, 0}, {1e200, 1e200, 1e200}, {0, 1, 0}}}, nullptr, PlaneId::none);
  EXPECT_TRUE(is_well_estimated(Vertex::crossing(face, Line::edge(face, 0), Plane(0, 1e-150))));
}

TEST(Estimates, HoldUnderASubnormalScale) {
  const double s = 3e-310;
  const auto map =
      Ref<Placement>::make(AffineRows<double>{{{s, 0, 0, 0}, {0, s, 0, 0}, {0, 0, s, 0}}});
  const Plane face({{{1e299, 2e299, 3e298}, {1, 0, 0}, {0, 1, 0}}}, map.get(), PlaneId::none);
  EXPECT_TRUE(is_well_estimated(Vertex::corner(face, 0)));
}

// The predicates on unbounded integers alone, with no earlier stage.
int true_side(const Vertex& vertex, const Plane& plane) {
  const auto [xyz, w] = homogeneous<Big>(vertex);
  const auto [origin, normal] = plane.equation<Big>();
  return (dot(normal, xyz) - dot(normal, origin) * w).sign() * w.sign();
}

// Coordinate `axis` of b - a, times the square of each weight.
Big difference(const Homogeneous<Big>& a, const Homogeneous<Big>& b, int axis) {
  return (b.xyz[axis] * a.w - a.xyz[axis] * b.w) * a.w * b.w;
}

int true_order(const Vertex& a, const Vertex& b, int axis) {
  return difference(homogeneous<Big>(b), homogeneous<Big>(a), axis).sign();
}

int true_turn(const Vertex& a, const Vertex& b, const Vertex& c, int axis) {
  const Homogeneous<Big> p = homogeneous<Big>(a), q = homogeneous<Big>(b), r = homogeneous<Big>(c);
  const int u = next_axis(axis), v = last_axis(axis);
  return (difference(p, q, u) * difference(p, r, v) - difference(p, q, v) * difference(p, r, u))
      .sign();
}

// Two neighbours that are flat but for rounding, and two triangles whose edges may cross theirs.
TEST(Predicates, ShortcutsHoldOnNearlyFlatFacesAndCrossingEdges) {
  int same = 0;
  for (const std::uint64_t seed : seeds(26)) {
    SCOPED_TRACE(seed);
    NearLattice lattice(seed);
    const auto [a, b, c] = lattice.triangle();
    const Point middle = scaled(a + b, 0.5), off = lattice.point();
    std::deque<Plane> planes;
    for (const std::array<Point, 3>& points : {std::array{a, b, c},
                                               {b, a, a + (b - c)},
                                               {off, middle + (middle - off), lattice.point()},
                                               lattice.triangle()}) {
      if (!collinear(points[0], points[1], points[2]))
        planes.emplace_back(points, nullptr, new_plane_ids(1));
    }
    std::vector<Vertex> vertices = {Vertex::exact(middle)};
    for (const Plane& own : planes) {
      for (const Plane& other : planes) {
        for (int edge = 0; edge < 2; ++edge) {
          const Triple<Big> along = own.point<Big>(edge + 1) - own.point<Big>(edge);
          if (dot(along, other.equation<Big>().normal).sign() == 0) continue;
          const Vertex vertex = Vertex::crossing(own, Line::edge(own, edge), other);
          if (max_norm(vertex.rounded()) < coordinate_limit) vertices.push_back(vertex);
        }
      }
    }
    for (const Vertex& vertex : vertices) {
      for (const Plane& plane : planes)
        EXPECT_EQ(side_unfiltered(vertex, plane), true_side(vertex, plane));
      for (const Vertex& other : std::span(vertices.data(), &vertex)) {
        if (!overlap(vertex.box(), other.box())) continue;
        const bool truth = true_order(vertex, other, 0) == 0 && true_order(vertex, other, 1) == 0 &&
                           true_order(vertex, other, 2) == 0;
        EXPECT_EQ(same_point(vertex, other), truth);
        same += truth && !identical(vertex, other) ? 1 : 0;
      }
    }
  }
  EXPECT_GT(same, 20);
}

TEST(Predicates, FiltersAndShortcutsAgreeWithExactArithmetic) {
  int zeros = 0;
  for (const std::uint64_t seed : seeds(39)) {
    SCOPED_TRACE(seed);
    NearLattice lattice(seed);
    const Arrangement all(lattice, seed % 3 == 0 ? 1 : 0);
    const auto any = [&]() -> const Vertex& {
      return all.vertices[lattice.random()() % all.vertices.size()];
    };
    for (const Plane& plane : all.planes) {
      const Vertex &a = any(), &b = any(), &c = any();
      const int axis = draw(lattice.random(), 0, 2), sign = true_side(a, plane);
      zeros += sign == 0 ? 1 : 0;
      EXPECT_EQ(side(a, plane), sign);
      EXPECT_EQ(side_unfiltered(a, plane), sign);
      EXPECT_EQ(side_dyadic(a, plane), sign);
      EXPECT_EQ(compare(a, b, axis), true_order(a, b, axis));
      const Point near = a.rounded();
      EXPECT_EQ(compare(a, axis, near[axis]), true_order(a, Vertex::exact(near), axis));
      EXPECT_EQ(turn(a, Vertex::exact(near), c, axis), true_turn(a, Vertex::exact(near), c, axis));
      EXPECT_EQ(turn(a, b, c, axis), true_turn(a, b, c, axis));
      const auto on = [&](int i) {
        return true_side(Vertex::corner(all.planes[0], i), plane) == 0;
      };
      EXPECT_EQ(coplanar(all.planes[0], plane), on(0) && on(1) && on(2));
    }
  }
  EXPECT_GT(zeros, 50);
}

// The points in which an edge, and the line that two planes share, meet the other planes.
TEST(Predicates, CollinearPointsAreKnownHoweverTheyAreDefined) {
  int in_line = 0, off_line = 0;
  for (const std::uint64_t seed : seeds(39)) {
    SCOPED_TRACE(seed);
    NearLattice lattice(seed);
    Arrangement all(lattice, seed % 3 == 0 ? 1 : 0);
    const auto normal = [&](int i) { return all.planes[i].equation<Big>().normal; };
    const Plane& own = all.planes[0];
    all.vertices = {Vertex::corner(own, 0), Vertex::corner(own, 1)};
    for (int i = 2; i < 6; ++i) {
      if (dot(own.point<Big>(1) - own.point<Big>(0), normal(i)).sign() != 0)
        all.add(Vertex::crossing(own, Line::edge(own, 0), all.planes[i]));
      if (dot(cross(normal(0), normal(1)), normal(i)).sign() != 0)
        all.add(Vertex::crossing(own, Line::cut(all.planes[1]), all.planes[i]));
    }
    all.add(Vertex::exact(all.vertices.back().rounded()));
    const auto any = [&]() -> const Vertex& {
      return all.vertices[lattice.random()() % all.vertices.size()];
    };
    for (int round = 0; round < 12; ++round) {
      const Vertex &a = any(), &b = any(), &c = any();
      const bool truth =
          true_turn(a, b, c, 0) == 0 && true_turn(a, b, c, 1) == 0 && true_turn(a, b, c, 2) == 0;
      EXPECT_EQ(collinear(a, b, c), truth);
      EXPECT_EQ(collinear_unfiltered(a, b, c), truth);
      ++(truth ? in_line : off_line);
    }
  }
  EXPECT_GT(std::min(in_line, off_line), 100);
}

// The cells' walls pass through corners of the lattice, or just miss them.
TEST(Predicates, TheFilterForCellsAgreesOrDeclines) {
  std::array<int, 3> answers = {};
  for (const std::uint64_t seed : seeds(260)) {
    SCOPED_TRACE(seed);
    NearLattice lattice(seed);
    const Ref<Placement> frame = seed % 3 == 0 ? lattice.placement() : Ref<Placement>();
    const Plane plane(lattice.triangle(), frame.get(), PlaneId::none);
    const PlaneTriangle triangle(plane);
    const Polygon polygon = triangle.polygon();
    const std::array<PointEstimate, 3> corners = {polygon[0], polygon[1], polygon[2]};
    for (int round = 0; round < 20; ++round) {
      Box cell = Box::nothing();
      cell.include(lattice.point());
      cell.include(round % 2 == 0 ? lattice.point() : polygon.inner_point(round).at);
      if (std::ranges::min(cell.size()) == 0 || !overlap(cell, polygon.box())) continue;
      const int answer = meets_filtered(corners, polygon.box(), cell);
      EXPECT_NE(answer, meets(polygon, polygon.box(), cell) ? -1 : 1);
      ++answers[answer + 1];
    }
  }
  EXPECT_GT(std::ranges::min(answers), 10);
}

}  // namespace
}  // namespace cleave::test
