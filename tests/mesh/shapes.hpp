// Meshes for the tests of the mesh layer.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <set>

#include "mesh/faces.hpp"

namespace cleave::mesh_test {

inline void add_quad(Mesh& mesh, const std::array<std::uint32_t, 4>& q) {
  mesh.triangles.push_back({q[0], q[1], q[2]});
  mesh.triangles.push_back({q[0], q[2], q[3]});
}

// Faces 2k and 2k + 1 are the low side along axis k / 2 if k is even, else the high side. Opposite
// sides have parallel diagonals.
inline Mesh cuboid(const Point& low, const Point& high) {
  Mesh mesh;
  for (int i = 0; i < 8; ++i) {
    mesh.vertices.push_back({((i & 1) != 0 ? high : low)[0], ((i & 2) != 0 ? high : low)[1],
                             ((i & 4) != 0 ? high : low)[2]});
  }
  for (int axis = 0; axis < 3; ++axis) {
    const std::uint32_t w = 1U << axis, u = 1U << next_axis(axis), v = 1U << last_axis(axis);
    add_quad(mesh, {0, v, u + v, u});
    add_quad(mesh, {w, w + u, w + u + v, w + v});
  }
  return mesh;
}

inline Mesh cube(double low, double high) { return cuboid({low, low, low}, {high, high, high}); }

inline Mesh reversed(Mesh mesh) {
  for (Triangle& triangle : mesh.triangles) reverse(triangle);
  return mesh;
}

inline void append(Mesh& mesh, const Mesh& more) {
  const auto base = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.append_range(more.vertices);
  for (const auto [a, b, c] : more.triangles)
    mesh.triangles.push_back({base + a, base + b, base + c});
}

inline Mesh joined(std::initializer_list<Mesh> parts) {
  Mesh mesh;
  for (const Mesh& part : parts) append(mesh, part);
  return mesh;
}

template <class Map>
Mesh mapped(Mesh mesh, const Map& map) {
  for (Vec3& v : mesh.vertices) v = to_vec3(map(to_point(v)));
  return mesh;
}

// Rotates, so that rounding bends flat faces.
inline Mesh tilted(const Mesh& mesh) {
  return mapped(mesh, [](const Point& p) {
    const Point q = {0.6 * p[0] - 0.8 * p[1], 0.8 * p[0] + 0.6 * p[1], p[2]};
    return Point{q[0], 0.28 * q[1] - 0.96 * q[2], 0.96 * q[1] + 0.28 * q[2]};
  });
}

// A closed grid of quads. `place(i, j)` gives each vertex.
template <class Place>
Mesh torus_grid(std::uint32_t rows, std::uint32_t columns, const Place& place) {
  Mesh mesh;
  const auto index = [&](std::uint32_t i, std::uint32_t j) {
    return i % rows * columns + j % columns;
  };
  for (std::uint32_t i = 0; i < rows; ++i) {
    for (std::uint32_t j = 0; j < columns; ++j) {
      mesh.vertices.push_back(to_vec3(place(i, j)));
      add_quad(mesh, {index(i, j), index(i, j + 1), index(i + 1, j + 1), index(i + 1, j)});
    }
  }
  return mesh;
}

// Turns a counter-clockwise profile of (radius, height) about the z axis.
inline Mesh lathe(const std::vector<std::array<double, 2>>& profile, std::uint32_t sides) {
  return torus_grid(static_cast<std::uint32_t>(profile.size()), sides, [&](auto i, auto j) {
    const double angle = 2 * std::numbers::pi * j / sides;
    return Point{profile[i][0] * std::cos(angle), profile[i][0] * std::sin(angle), profile[i][1]};
  });
}

// The boundary of a random set of unit cells, which touches itself along edges and at points.
inline Mesh random_cells(std::mt19937& random, int width, std::size_t& cell_count) {
  std::set<Point> cells;
  const auto percent = 30 + random() % 60;
  for (int i = 0; i < width * width * width; ++i) {
    if (i == 0 || random() % 100 < percent) {
      const int x = i % width, y = i / width % width, z = i / width / width;
      cells.insert({1.0 * x, 1.0 * y, 1.0 * z});
    }
  }
  cell_count = cells.size();
  Mesh mesh;
  for (const Point& cell : cells) {
    Mesh sides = cuboid(cell, cell + Point{1, 1, 1});
    for (int face = 11; face >= 0; --face) {
      Point neighbour = cell;
      neighbour[face / 4] += face % 4 < 2 ? -1 : 1;
      if (cells.contains(neighbour)) sides.triangles.erase(sides.triangles.begin() + face);
    }
    append(mesh, sides);
  }
  return mesh;
}

inline double signed_volume(const Faces& faces) {
  double sum = 0;
  for (std::uint32_t i = 0; i < faces.size(); ++i) sum += dot(faces[i][0], normal_of(faces[i]));
  return sum / 6;
}

// The surplus of each edge that has one, counted from its lower vertex.
inline std::map<std::array<std::uint32_t, 2>, int> open_edges(std::span<const Triangle> triangles) {
  std::map<std::array<std::uint32_t, 2>, int> surplus;
  for (const Triangle& triangle : triangles) {
    for (int k = 0; k < 3; ++k) {
      const std::uint32_t a = triangle[k], b = triangle[next_axis(k)];
      if (a != b) surplus[{std::min(a, b), std::max(a, b)}] += a < b ? 1 : -1;
    }
  }
  std::erase_if(surplus, [](const auto& entry) { return entry.second == 0; });
  return surplus;
}

}  // namespace cleave::mesh_test
