#include "workloads.hpp"

#include <cmath>
#include <numbers>

namespace cleave::bench {
namespace {

using namespace test;
using Kind = Workload::Kind;

Mesh turned(Mesh mesh, double angle) {
  const double c = std::cos(angle), s = std::sin(angle);
  return mapped(std::move(mesh),
                [=](Vec3 p) { return Vec3{c * p.x - s * p.y, s * p.x + c * p.y, p.z}; });
}

Mesh ball(double radius) { return sphere_mesh(radius, 8, 12); }

// The cell of a square grid, `side` wide, that comes at `index`.
Vec3 grid_place(int index, int side) {
  const int row = index / side;
  return {0.5 + index % side, 0.5 + row, 0};
}

int side_for(int count) { return static_cast<int>(std::ceil(std::sqrt(count))); }

}  // namespace

Mesh run_cleave(const Workload& workload, const ImportOptions& options, const Context& context,
                const ExportOptions& output) {
  std::vector<Solid> solids;
  solids.reserve(workload.operands.size());
  for (const Mesh& mesh : workload.operands) {
    solids.push_back(Solid::from_mesh(mesh, options, context));
  }
  if (workload.last_placement) solids.back() = solids.back().transformed(*workload.last_placement);
  const std::span<const Solid> tools = std::span(solids).subspan(1);
  if (workload.kind == Kind::unite) return unite(solids, context).to_mesh(output, context);
  if (workload.kind == Kind::subtract) {
    return subtract(solids[0], tools, context).to_mesh(output, context);
  }
  Solid stock = std::move(solids[0]);
  for (const Solid& tool : tools) {
    stock = subtract(stock, tool, context);
    static_cast<void>(stock.volume());
  }
  return stock.to_mesh(output, context);
}

Mesh scan(int triangles, std::uint64_t seed) {
  Random random(seed);
  const int rings = static_cast<int>(std::sqrt(triangles / 4.0));
  const auto bump = [](Vec3 p) {
    const double r = 1 + 0.08 * std::sin(7 * p.x) * std::sin(6 * p.y + 1) * std::sin(8 * p.z + 2);
    return Vec3{r * p.x, r * p.y, r * p.z};
  };
  return tumbled(mapped(sphere_mesh(1, rings + 1, 2 * rings), bump), random, 0);
}

Workload two_scans(int triangles) {
  return {Kind::subtract, {scan(triangles, 1), moved(scan(triangles, 2), {0.5, 0.3, 0.2})}};
}

Workload plate_and_pin(int sides) {
  Random random(3);
  return {
      Kind::subtract,
      {cylinder_mesh(2, -0.3, 0.3, sides), tumbled(cylinder_mesh(0.7, -3, 3, sides), random, 0.4)}};
}

Workload two_boxes(int tumbled) {
  Random random(4);
  const Mesh box = box_mesh({-1, -1, -1}, {1, 1, 1});
  return {Kind::subtract,
          {box, tumbled != 0 ? test::tumbled(box, random, 1) : moved(box, {1, 0.5, 0})}};
}

// The density is the same for any count, so the boundary grows in proportion.
Workload scattered_balls(int count) {
  Random random(5);
  Workload workload = {Kind::unite, {}};
  for (int i = 0; i < count; ++i) {
    workload.operands.push_back(tumbled(ball(0.45), random, std::cbrt(count) / 2));
  }
  return workload;
}

Workload flush_holes(int count) {
  const int side = side_for(count);
  Workload workload = {Kind::subtract, {box_mesh({0, 0, 0}, {1.0 * side, 1.0 * side, 1})}};
  for (int i = 0; i < count; ++i) {
    workload.operands.push_back(moved(cylinder_mesh(0.3, 0, 1, 24), grid_place(i, side)));
  }
  return workload;
}

Workload turned_cubes(int count) {
  Workload workload = {Kind::unite, {}};
  for (int i = 0; i < count; ++i) {
    workload.operands.push_back(
        turned(box_mesh({-1, -1, -1}, {1, 1, 1}), std::numbers::pi / 2 * i / count));
  }
  return workload;
}

Workload milling(int cuts) {
  constexpr int side = milled_side;
  Workload workload = {Kind::steps, {box_mesh({-2, -2, -10}, {side + 2, side + 2, 0})}};
  for (int i = 0; i < cuts; ++i) {
    const int layer = i / (side * side);
    Vec3 place = grid_place(i % (side * side), side);
    if (i / side % 2 == 1) place.x = side - place.x;
    place.z = 0.3 - 0.7 * layer + 0.1 * std::sin(0.3 * place.x) * std::cos(0.2 * place.y);
    workload.operands.push_back(moved(ball(1.3), place));
  }
  return workload;
}

Workload sculpting(int cuts) {
  Random random(6);
  Workload workload = {Kind::steps, {scan(100'000, 1)}};
  for (int i = 0; i < cuts; ++i) {
    const std::vector<Vec3>& surface = workload.operands[0].vertices;
    const Vec3 place = surface[random() % surface.size()];
    workload.operands.push_back(moved(tumbled(ball(0.04), random, 0.01), place));
  }
  return workload;
}

Workload scan_and_itself(int triangles) {
  return {Kind::unite, {scan(triangles, 1), scan(triangles, 1)}};
}

Workload slid_gear(int teeth) {
  // A ball of two rings is a prism with fans for ends, so its outline may go in and out.
  Mesh gear = sphere_mesh(1, 3, 4 * teeth);
  const auto ring = static_cast<std::size_t>(teeth) * 4;
  for (std::size_t i = 0; i < gear.vertices.size(); ++i) {
    Vec3& p = gear.vertices[i];
    const double radius = i % ring % 4 < 2 ? 1 : 1.1;
    const Vec3 below = gear.vertices[i % ring];
    if (i < ring)
      p = {radius * p.x, radius * p.y, 0};
    else if (i < 2 * ring)
      p = {below.x, below.y, 1};
    else
      p.z = p.z > 0 ? 1 : 0;
  }
  return {Kind::unite, {gear, moved(gear, {0, 0, 0.375})}};
}

Workload nearly_parallel_cylinders(int sides) {
  const Mesh cylinder = cylinder_mesh(1, -5, 5, sides);
  const auto lean = [](Vec3 p) { return Vec3{p.x + 1e-4 * p.z, p.y, p.z - 1e-4 * p.x}; };
  return {Kind::subtract, {cylinder, mapped(turned(cylinder, 1e-3), lean)}};
}

// They are parallel, and lie along no axis.
Workload slanted_cylinders(int sides) {
  const auto slanted = [](Mesh mesh) {
    Random random(3);
    return tumbled(std::move(mesh), random, 0);
  };
  return {Kind::subtract,
          {slanted(cylinder_mesh(1, 0, 10, sides)),
           slanted(moved(cylinder_mesh(1, -1, 11, sides), {0.01, 0.0003, 0}))}};
}

Workload crossing_fans(int sides) {
  Random random(7);
  const Mesh cone = cone_mesh(1, 1, sides);
  return {Kind::unite, {tumbled(cone, random, 0.1), tumbled(cone, random, 0.1)}};
}

Workload many_shells(int count) {
  Random random(8);
  const int side = side_for(count);
  Mesh shells;
  for (int i = 0; i < count; ++i) {
    shells =
        joined(std::move(shells), moved(tumbled(ball(0.4), random, 0.05), grid_place(i, side)));
  }
  return {Kind::subtract, {shells, box_mesh({-1, -1, 0}, {side + 1.0, side + 1.0, 1})}};
}

Workload transformed_scan(int triangles) {
  const double c = std::cos(0.7), s = std::sin(0.7);
  return {Kind::subtract,
          {scan(triangles, 1), scan(triangles, 2)},
          Affine{{{{c, -s, 0, 0.5}, {s, c, 0, 0.3}, {0, 0, 1, 0.2}}}}};
}

}  // namespace cleave::bench
