// Shapes for the tests and the benchmarks. They share no code with the kernel.
#pragma once

#include <array>
#include <cleave/cleave.hpp>
#include <functional>
#include <random>

namespace cleave::test {

using Random = std::mt19937_64;

// From `low` to `high` inclusive. Unlike the standard distributions, it is alike in all libraries.
int draw(Random& random, int low, int high);
double draw_real(Random& random, double low, double high);

Mesh box_mesh(Vec3 low, Vec3 high);
Mesh cylinder_mesh(double radius, double bottom, double top, int sides);
Mesh cone_mesh(double radius, double height, int sides);
// It has 2 * segments * (rings - 1) triangles.
Mesh sphere_mesh(double radius, int rings, int segments);
Mesh lattice_tetrahedron_mesh(Random& random, int size);

Mesh mapped(Mesh mesh, const std::function<Vec3(Vec3)>& map);
Mesh moved(Mesh mesh, Vec3 shift);
Mesh reversed(Mesh mesh);
Mesh joined(Mesh first, const Mesh& second);
// Turned by a random angle about a random axis, then shifted by up to `reach`.
Mesh tumbled(Mesh mesh, Random& random, double reach);

Solid solid_of(const Mesh& mesh);
Solid box_solid(Vec3 low, Vec3 high);

double volume_of(const Mesh& mesh);
double area_of(const Mesh& mesh);

}  // namespace cleave::test
