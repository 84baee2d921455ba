// The same queries for cleave and for CGAL. Each run starts from the mesh, so set-up is included.
#pragma once

#include <benchmark/benchmark.h>

#include "workloads.hpp"

namespace cleave::bench {

inline constexpr int query_triangles = 100'000, query_count = 1'000'000;

// Evenly spread over the box of a scan.
inline std::vector<Vec3> query_points(std::uint64_t seed = 1) {
  test::Random random(seed);
  const auto next = [&] { return test::draw_real(random, -1.05, 1.05); };
  std::vector<Vec3> points(query_count);
  for (Vec3& point : points) point = {next(), next(), next()};
  return points;
}

// From a box twice that size, through those points. About four in five hit.
inline std::vector<Ray> query_rays() {
  const std::vector<Vec3> targets = query_points();
  std::vector<Ray> rays;
  for (const auto& [x, y, z] : query_points(2)) {
    const Vec3& to = targets[rays.size()];
    rays.push_back({{2 * x, 2 * y, 2 * z}, {to.x - 2 * x, to.y - 2 * y, to.z - 2 * z}});
  }
  return rays;
}

// Case 0 crosses the first scan; case 1 has a box that overlaps, but keeps clear of it.
inline Mesh second_scan(const benchmark::State& state) {
  const double shift = state.range(0) == 0 ? 0.4 : 1.27;
  return test::moved(scan(query_triangles, 2), {shift, shift, shift});
}

}  // namespace cleave::bench
