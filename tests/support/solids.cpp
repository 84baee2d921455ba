#include "support/solids.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::test {

testing::AssertionResult is_closed(const Mesh& mesh) {
  std::vector<std::array<std::uint32_t, 2>> forward, backward;
  std::vector<bool> used(mesh.vertices.size());
  for (const Triangle& t : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      if (t[i] == t[(i + 1) % 3]) return testing::AssertionFailure() << "a corner is repeated";
      used.at(t[i]) = true;
      forward.push_back({t[i], t[(i + 1) % 3]});
      backward.push_back({t[(i + 1) % 3], t[i]});
    }
  }
  std::ranges::sort(forward);
  std::ranges::sort(backward);
  if (forward != backward) return testing::AssertionFailure() << "an edge is unpaired";
  if (std::ranges::count(used, false) != 0)
    return testing::AssertionFailure() << "a vertex is unused";
  return testing::AssertionSuccess();
}

testing::AssertionResult exports_faithfully(const Solid& solid) {
  const Mesh mesh = solid.to_mesh();
  if (testing::AssertionResult closed = is_closed(mesh); !closed) return closed;
  const double area = solid.area();
  if (std::abs(area_of(mesh) - area) > 1e-9 * area) {
    return testing::AssertionFailure() << "area " << area_of(mesh) << ", not " << area;
  }
  if (std::abs(volume_of(mesh) - solid.volume()) > 1e-9 * area * std::sqrt(area)) {
    return testing::AssertionFailure()
           << "volume " << volume_of(mesh) << ", not " << solid.volume();
  }
  return testing::AssertionSuccess();
}

bool same_bytes(const Mesh& a, const Mesh& b) {
  return a.vertices == b.vertices && a.triangles == b.triangles;
}

}  // namespace cleave::test
