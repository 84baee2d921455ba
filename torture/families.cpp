// Hard cases. Shapes start on a coarse lattice, where shared faces, edges and corners are the rule.
// An integer shear keeps such contacts exact but makes them oblique; a turn leaves them a rounding
// error apart. Only the four basic operations are used, so a seed gives the same case everywhere.
#include "torture/families.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "cleave/check.hpp"

namespace cleave::torture {
namespace {

using Row = std::array<double, 3>;
using Matrix = std::array<Row, 3>;
using Outline = std::vector<std::array<double, 2>>;

double along(const Row& row, const Vec3& v) { return row[0] * v.x + row[1] * v.y + row[2] * v.z; }

double determinant(const Matrix& m) {
  return along(m[0], {m[1][1] * m[2][2] - m[1][2] * m[2][1], m[1][2] * m[2][0] - m[1][0] * m[2][2],
                      m[1][0] * m[2][1] - m[1][1] * m[2][0]});
}

Matrix diagonal(double x, double y, double z) { return {{{x, 0, 0}, {0, y, 0}, {0, 0, z}}}; }

void map(Mesh& mesh, const Matrix& m) {
  for (Vec3& v : mesh.vertices) v = {along(m[0], v), along(m[1], v), along(m[2], v)};
  if (determinant(m) >= 0) return;
  for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
}

void shift(Mesh& mesh, Vec3 by, double times = 1) {
  for (Vec3& v : mesh.vertices) v = {v.x + by.x * times, v.y + by.y * times, v.z + by.z * times};
}

// A convex outline at z = 0, joined at z = 2 to an apex, or to its own copy if there is none.
Mesh loft(const Outline& outline, std::optional<Vec3> apex) {
  Mesh mesh;
  const auto n = static_cast<std::uint32_t>(outline.size());
  for (const auto& [x, y] : outline) mesh.vertices.push_back({x, y, 0});
  for (std::uint32_t i = 1; i + 1 < n; ++i) mesh.triangles.push_back({0, i + 1, i});
  for (std::uint32_t i = 0; i < n; ++i) {
    const std::uint32_t next = (i + 1) % n;
    mesh.triangles.push_back({i, next, apex ? n : n + next});
    if (apex) continue;
    mesh.vertices.push_back({outline[i][0], outline[i][1], 2});
    mesh.triangles.push_back({i, n + next, n + i});
    if (i > 0 && next > 0) mesh.triangles.push_back({n, n + i, n + next});
  }
  if (apex) mesh.vertices.push_back(*apex);
  return mesh;
}

Mesh cube() { return loft({{0, 0}, {2, 0}, {2, 2}, {0, 2}}, {}); }

// A cube with a cavity.
Mesh hollow_cube() {
  Mesh mesh = cube(), cavity = cube();
  map(cavity, diagonal(0.5, 0.5, 0.5));
  shift(cavity, {0.5, 0.5, 0.5});
  mesh.vertices.append_range(cavity.vertices);
  for (const auto& [a, b, c] : cavity.triangles) mesh.triangles.push_back({a + 8, c + 8, b + 8});
  return mesh;
}

// Points of the unit circle around (1, 1), from its rational parametrisation.
Outline circle(int sides_per_half) {
  Outline outline;
  for (const double half : {1, -1}) {
    for (int i = 0; i < sides_per_half; ++i) {
      const double t = 2.0 * i / sides_per_half - 1, scale = half / (1 + t * t);
      outline.push_back({1 + (1 - t * t) * scale, 1 + 2 * t * scale});
    }
  }
  return outline;
}

// No expression draws twice outside braces, since the order of evaluation would be open.
class Drawer {
 public:
  explicit Drawer(std::seed_seq& seeds) : random_(seeds) {}

  int draw(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }

  std::vector<Mesh> operands(Family family) {
    operands_ = {shape(), shape()};
    switch (family) {
      case Family::coplanar:
        maybe_shear();
        break;
      case Family::touching:
        bring_into_touch();
        maybe_shear();
        break;
      case Family::nearly_parallel:
        make_nearly_parallel();
        break;
      case Family::tiny:
        rescale(1 / power());
        break;
      case Family::huge:
        rescale(power());
        break;
      case Family::far_away:
        move_far_away();
        break;
      case Family::chained:
        lengthen();
        break;
    }
    return std::move(operands_);
  }

 private:
  bool one_in(int n) { return draw(1, n) == 1; }
  double whole(int low, int high) { return draw(low, high); }
  double real() { return std::ldexp(static_cast<double>(random_() >> 11), -52) - 1; }
  Vec3 lattice_point(int low, int high) {
    return {whole(low, high), whole(low, high), whole(low, high)};
  }

  static double power_of(double base, int exponent) {
    double result = 1;
    for (int i = 0; i < exponent; ++i) result *= base;
    return result;
  }

  // Scaling by a power of two is exact, and by a power of ten is not.
  double power() {
    const double base = one_in(2) ? 8 : 10;
    return power_of(base, draw(3, one_in(4) ? 60 : 12));
  }

  Mesh unit_shape() {
    const std::array<Outline, 4> outlines = {{{{0, 0}, {2, 0}, {0, 2}},
                                              {{0, 0}, {2, 0}, {2, 2}, {0, 2}},
                                              {{1, 0}, {2, 1}, {1, 2}, {0, 1}},
                                              {{0, 0}, {1, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 1}}}};
    const int kind = draw(0, 7);
    if (kind > 4) return kind == 5 ? hollow_cube() : cube();
    const Outline outline = kind == 4 ? circle(draw(3, 12)) : outlines.at(kind);
    return one_in(2) ? loft(outline, {}) : loft(outline, Vec3{whole(0, 2), whole(0, 2), 2});
  }

  // Within 0 to 6, along any axes.
  Mesh shape() {
    Mesh mesh = unit_shape();
    shift(mesh, {-1, -1, -1});
    const int first = draw(0, 2);
    Matrix stretch = {};
    Row centre;
    for (int k = 0; k < 3; ++k) {
      const double half_side = whole(1, 2);
      stretch[k][(first + k) % 3] = one_in(2) ? half_side : -half_side;
      centre[k] = half_side + whole(0, 2);
    }
    map(mesh, stretch);
    shift(mesh, {centre[0], centre[1], centre[2]});
    return mesh;
  }

  // The rotation of the quaternion (1, x, y, z), whose last three parts are below `size`.
  Matrix turn(double size) {
    const bool about_z = one_in(3);
    const double x = about_z ? 0 : real() * size, y = about_z ? 0 : real() * size;
    const double z = real() * size, s = 2 / (1 + x * x + y * y + z * z);
    return {{{1 - s * (y * y + z * z), s * (x * y - z), s * (x * z + y)},
             {s * (x * y + z), 1 - s * (x * x + z * z), s * (y * z - x)},
             {s * (x * z - y), s * (y * z + x), 1 - s * (x * x + y * y)}}};
  }

  void map_all(const Matrix& matrix) {
    for (Mesh& operand : operands_) map(operand, matrix);
  }

  void maybe_shear() {
    if (one_in(2)) return;
    Matrix shear = {};
    while (determinant(shear) == 0) {
      for (Row& row : shear) row = {whole(-2, 2), whole(-2, 2), whole(-2, 2)};
    }
    map_all(shear);
  }

  // Joins extreme corners, which gives contact at a point, an edge or a face, from either side.
  void bring_into_touch() {
    const Row direction = {whole(-1, 1), whole(-1, 1), whole(-1, 1)};
    const auto height = [&](const Vec3& v) { return along(direction, v); };
    const std::vector<Vec3>& moving = operands_[1].vertices;
    const Vec3 own =
        one_in(4) ? std::ranges::max(moving, {}, height) : std::ranges::min(moving, {}, height);
    shift(operands_[1], own, -1);
    const Vec3 contact = std::ranges::max(operands_[0].vertices, {}, height);
    if (one_in(2)) return shift(operands_[1], contact);
    // Or they meet at the origin, and one has the negative zeros of a mirrored part.
    shift(operands_[0], contact, -1);
    for (Vec3& v : operands_[draw(0, 1)].vertices) v = {-(0 - v.x), -(0 - v.y), -(0 - v.z)};
  }

  void make_nearly_parallel() {
    if (one_in(2)) operands_[1] = operands_[0];
    const double little = 1 / power_of(10, draw(2, 16));
    const int way = draw(0, 3);
    if (way == 0) shift(operands_[1], lattice_point(-1, 1), little);
    if (way >= 2) map(operands_[1], turn(little));
    if (way == 1 || one_in(3)) map_all(turn(2));
  }

  // Scales both operands, or just the second about a corner that it then shares with the first.
  void rescale(double factor) {
    const Matrix scale = diagonal(factor, factor, factor);
    if (one_in(2)) {
      maybe_shear();
      return map_all(scale);
    }
    for (Mesh& operand : operands_) {
      shift(operand, operand.vertices[random_() % operand.vertices.size()], -1);
      if (one_in(2)) shift(operand, lattice_point(-1, 1));
    }
    if (one_in(3)) map(operands_[1], turn(2));
    map(operands_[1], scale);
  }

  void move_far_away() {
    if (one_in(2)) map(operands_[1], turn(0.2));
    maybe_shear();
    const double distance = power_of(10, draw(3, 12));
    const Vec3 direction = one_in(2) ? lattice_point(1, 9) : Vec3{real(), real(), real()};
    for (Mesh& operand : operands_) shift(operand, direction, distance);
  }

  void lengthen() {
    for (int more = draw(1, 6); more > 0; --more) {
      operands_.push_back(one_in(4) ? operands_[random_() % operands_.size()] : shape());
      if (one_in(6)) map(operands_.back(), turn(0.2));
    }
    if (one_in(5)) return map_all(turn(2));
    maybe_shear();
  }

  std::mt19937_64 random_;
  std::vector<Mesh> operands_;
};

}  // namespace

Case draw_case(Family family, std::uint32_t seed, std::uint32_t number, bool with_xor) {
  std::seed_seq seeds = {static_cast<std::uint32_t>(family), seed, number};
  Drawer drawer(seeds);
  const auto is_clean = [](const Mesh& mesh) { return check_mesh(mesh, one_thread).empty(); };
  Case problem;
  do {
    problem.operands = drawer.operands(family);
  } while (!std::ranges::all_of(problem.operands, is_clean));

  for (std::size_t step = 1; step < problem.operands.size(); ++step) {
    auto drawn = static_cast<Boolean>(drawer.draw(0, with_xor ? 3 : 2));
    // Early intersections would leave little for the rest of a chain.
    if (drawn == Boolean::intersect && step + 1 < problem.operands.size()) drawn = Boolean::unite;
    problem.steps.push_back(drawn);
  }
  return problem;
}

}  // namespace cleave::torture
