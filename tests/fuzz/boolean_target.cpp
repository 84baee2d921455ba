// An input is a list of five-byte records: a kind, then four points of a 4 x 4 x 4 lattice. The
// kind picks the operand, and a tetrahedron or a lone triangle. So most inputs are closed and full
// of exact contacts, and the rest have the defects that an import mends or refuses.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "cleave/solid.hpp"
#include "fuzz/targets.hpp"

namespace cleave::fuzz {
namespace {

constexpr std::size_t record_size = 5;
constexpr std::size_t most_records = 12;

// A byte's two high bits may nudge the point off the lattice, by a float's step or a double's.
Vec3 lattice_point(unsigned char code) {
  const double nudge = std::array{0.0, 0.0, 0x1p-22, 0x1p-50}[code >> 6];
  return {(code & 3) + nudge, (code >> 2 & 3) - nudge, static_cast<double>(code >> 4 & 3)};
}

std::array<Mesh, 2> decode(std::string_view bytes) {
  std::array<Mesh, 2> meshes;
  bytes = bytes.substr(0, most_records * record_size);
  for (; bytes.size() >= record_size; bytes.remove_prefix(record_size)) {
    Mesh& mesh = meshes[bytes[0] & 1];
    const auto a = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const char code : bytes.substr(1, 4)) mesh.vertices.push_back(lattice_point(code));
    mesh.triangles.push_back({a, a + 2, a + 1});
    const bool is_lone_triangle = (bytes[0] & 6) == 6;
    if (is_lone_triangle) continue;
    mesh.triangles.push_back({a, a + 1, a + 3});
    mesh.triangles.push_back({a + 1, a + 2, a + 3});
    mesh.triangles.push_back({a, a + 3, a + 2});
  }
  return meshes;
}

bool is_closed(const Mesh& mesh) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
  for (const Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      ++balance[{triangle[i], triangle[(i + 1) % 3]}];
      --balance[{triangle[(i + 1) % 3], triangle[i]}];
    }
  }
  return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

}  // namespace

bool check_boolean(std::string_view bytes) {
  const Context context{.threads = 1};
  const ImportOptions options{.repair = !bytes.empty() && (bytes[0] & 8) != 0};
  const std::array<Mesh, 2> meshes = decode(bytes);
  Solid stock, tool;
  try {
    stock = Solid::from_mesh(meshes[0], options, context);
    tool = Solid::from_mesh(meshes[1], options, context);
  } catch (const Error& error) {
    require(error.code() == ErrorCode::not_closed, "a valid mesh can only be open");
    return false;
  }
  const Solid kept = subtract(stock, tool, context);
  const Solid offcut = intersect(stock, tool, context);
  require(is_closed(kept.to_mesh({}, context)), "a result is closed");
  require(std::abs(kept.volume() + offcut.volume() - stock.volume()) < 1e-9, "volumes add up");
  require(same_set(unite(kept, offcut, context), stock, context), "the parts make up the stock");
  return true;
}

}  // namespace cleave::fuzz
