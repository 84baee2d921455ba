// Cuts a corner from a tetrahedron whose vertices carry temperatures, and carries them over.
#include <cleave/cleave.hpp>
#include <iostream>

int main() {
  enum Operand : std::uint32_t { stock = 1, tool = 2 };
  const cleave::Mesh mesh = {{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 0, 4}},
                             {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};
  const std::array<double, 4> temperatures = {20, 20, 20, 100};

  // Arrays of your own need no Mesh.
  const std::array<float, 12> corners = {-1, -1, 3, 9, -1, 3, -1, 9, 3, -1, -1, 13};
  const std::array<std::uint32_t, 12> indices = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};

  const cleave::Solid cut = cleave::Solid::from_mesh(mesh, {.operand = stock}) -
                            cleave::Solid::from_arrays(corners, indices, {.operand = tool});
  cleave::Mesh result = cut.to_mesh({.origins = true});

  double hottest = 0;
  for (std::size_t i = 0; i < result.triangles.size(); ++i) {
    const cleave::FaceOrigin origin = result.origins[i];
    // write_mesh would put these colours in an OFF or PLY file.
    result.colours.push_back(origin.operand == tool ? cleave::FaceColour{255, 0, 0, 255}
                                                    : cleave::FaceColour{});
    if (origin.operand != stock) continue;
    const auto [a, b, c] = mesh.triangles[origin.face];
    for (const auto& [u, v, w] : cleave::source_weights(result, i, mesh)) {
      hottest = std::max(hottest, u * temperatures[a] + v * temperatures[b] + w * temperatures[c]);
    }
  }
  std::cout << "the hottest point left is at " << hottest << "\n";
}
