#include "support/shapes.hpp"

#include <cmath>
#include <numbers>

namespace cleave::test {
namespace {

Vec3 minus(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Vec3 normal_of(const Mesh& mesh, const Triangle& t) {
  const Vec3 a = mesh.vertices[t[0]];
  return cross(minus(mesh.vertices[t[1]], a), minus(mesh.vertices[t[2]], a));
}

void add_ring(Mesh& mesh, double radius, double z, int sides) {
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    mesh.vertices.push_back({radius * std::cos(angle), radius * std::sin(angle), z});
  }
}

void add_band(Mesh& mesh, std::uint32_t lower, std::uint32_t sides) {
  for (std::uint32_t i = 0; i < sides; ++i) {
    const std::uint32_t a = lower + i, b = lower + (i + 1) % sides;
    mesh.triangles.push_back({a, b, b + sides});
    mesh.triangles.push_back({a, b + sides, a + sides});
  }
}

void add_tip(Mesh& mesh, double z, std::uint32_t ring, std::uint32_t sides, bool top) {
  const auto tip = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.push_back({0, 0, z});
  for (std::uint32_t i = 0; i < sides; ++i) {
    const std::uint32_t a = ring + i, b = ring + (i + 1) % sides;
    mesh.triangles.push_back(top ? Triangle{a, b, tip} : Triangle{b, a, tip});
  }
}

Mesh prism_on(Mesh mesh) {
  const auto sides = static_cast<std::uint32_t>(mesh.vertices.size() / 2);
  add_band(mesh, 0, sides);
  for (std::uint32_t i = 1; i + 1 < sides; ++i) {
    mesh.triangles.push_back({0, i + 1, i});
    mesh.triangles.push_back({sides, sides + i, sides + i + 1});
  }
  return mesh;
}

}  // namespace

int draw(Random& random, int low, int high) {
  return low + static_cast<int>(random() % static_cast<std::uint64_t>(high - low + 1));
}

double draw_real(Random& random, double low, double high) {
  return low + (high - low) * std::ldexp(static_cast<double>(random() >> 11), -53);
}

Mesh box_mesh(Vec3 low, Vec3 high) {
  Mesh mesh;
  for (const double z : {low.z, high.z}) {
    mesh.vertices.insert(
        mesh.vertices.end(),
        {{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}});
  }
  return prism_on(mesh);
}

Mesh cylinder_mesh(double radius, double bottom, double top, int sides) {
  Mesh mesh;
  add_ring(mesh, radius, bottom, sides);
  add_ring(mesh, radius, top, sides);
  return prism_on(mesh);
}

Mesh cone_mesh(double radius, double height, int sides) {
  Mesh mesh;
  add_ring(mesh, radius, 0, sides);
  add_tip(mesh, 0, 0, sides, false);
  add_tip(mesh, height, 0, sides, true);
  return mesh;
}

Mesh sphere_mesh(double radius, int rings, int segments) {
  Mesh mesh;
  for (int ring = 1; ring < rings; ++ring) {
    const double angle = std::numbers::pi * ring / rings;
    add_ring(mesh, radius * std::sin(angle), -radius * std::cos(angle), segments);
    if (ring > 1) add_band(mesh, (ring - 2) * segments, segments);
  }
  add_tip(mesh, -radius, 0, segments, false);
  add_tip(mesh, radius, (rings - 2) * segments, segments, true);
  return mesh;
}

Mesh lattice_tetrahedron_mesh(Random& random, int size) {
  Mesh mesh = {std::vector<Vec3>(4), {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};
  while (volume_of(mesh) <= 0) {
    for (Vec3& p : mesh.vertices) {
      p = {1.0 * draw(random, 0, size), 1.0 * draw(random, 0, size), 1.0 * draw(random, 0, size)};
    }
  }
  return mesh;
}

Mesh mapped(Mesh mesh, const std::function<Vec3(Vec3)>& map) {
  for (Vec3& p : mesh.vertices) p = map(p);
  return mesh;
}

Mesh moved(Mesh mesh, Vec3 shift) {
  return mapped(std::move(mesh),
                [=](Vec3 p) { return Vec3{p.x + shift.x, p.y + shift.y, p.z + shift.z}; });
}

Mesh reversed(Mesh mesh) {
  for (Triangle& t : mesh.triangles) std::swap(t[1], t[2]);
  return mesh;
}

Mesh joined(Mesh first, const Mesh& second) {
  const auto shift = static_cast<std::uint32_t>(first.vertices.size());
  first.vertices.append_range(second.vertices);
  for (const auto& [a, b, c] : second.triangles)
    first.triangles.push_back({a + shift, b + shift, c + shift});
  return first;
}

Mesh tumbled(Mesh mesh, Random& random, double reach) {
  for (int turn = 0; turn < 3; ++turn) {
    const double angle = draw_real(random, 0, 2 * std::numbers::pi);
    const double c = std::cos(angle), s = std::sin(angle);
    mesh = mapped(mesh, [=](Vec3 p) { return Vec3{p.z, c * p.x - s * p.y, s * p.x + c * p.y}; });
  }
  const auto shift = [&] { return draw_real(random, -reach, reach); };
  return moved(mesh, {shift(), shift(), shift()});
}

Solid solid_of(const Mesh& mesh) { return Solid::from_mesh(mesh, {.assume_valid = true}); }

Solid box_solid(Vec3 low, Vec3 high) { return solid_of(box_mesh(low, high)); }

double volume_of(const Mesh& mesh) {
  double sum = 0;
  for (const Triangle& t : mesh.triangles) {
    sum += dot(normal_of(mesh, t), minus(mesh.vertices[t[0]], mesh.vertices[0]));
  }
  return sum / 6;
}

double area_of(const Mesh& mesh) {
  double sum = 0;
  for (const Triangle& t : mesh.triangles) {
    const Vec3 n = normal_of(mesh, t);
    sum += std::hypot(n.x, n.y, n.z);
  }
  return sum / 2;
}

}  // namespace cleave::test
