// Writes a union, an intersection and a difference side by side, coloured by operand.
// `cleave render` turns the file into the picture that opens the README.
#include <cleave/cleave.hpp>
#include <cleave/io.hpp>
#include <iostream>
#include <set>

namespace {

using cleave::Affine;
using cleave::Solid;

// A face remembers the operand that its mesh was imported as.
Solid named(const Solid& solid, std::uint32_t operand) {
  return Solid::from_mesh(solid.to_mesh(), {.operand = operand});
}

cleave::Mesh three_booleans() {
  const Solid cube = named(cleave::make_box({-1, -1, -1}, {1, 1, 1}), 0);
  const Solid ball = named(cleave::make_sphere(1.32, 160), 1);
  const Solid rod =
      cleave::make_cylinder(0.56, 3, 128).transformed(Affine::translation({0, 0, -1.5}));
  const Solid rods = named(rod | rod.transformed(Affine::rotation({90, 0, 0})) |
                               rod.transformed(Affine::rotation({0, 90, 0})),
                           2);
  // The row runs across the default view.
  const auto placed = [](const Solid& solid, double place) {
    return solid.transformed(Affine::translation({0.819 * place, 0.574 * place, 0}));
  };
  const Solid row =
      placed(cube | ball, -3.3) | placed(cube & ball, 0) | placed((cube & ball) - rods, 3.1);

  cleave::Mesh mesh = row.to_mesh({.origins = true});
  for (const cleave::FaceOrigin& origin : mesh.origins) {
    mesh.colours.push_back(cleave::operand_colour(origin.operand));
  }
  return mesh;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: coloured_booleans OUT.ply\n";
    return 2;
  }
  try {
    const cleave::Mesh mesh = three_booleans();
    cleave::write_mesh(argv[1], mesh);
    const std::set colours(mesh.colours.begin(), mesh.colours.end());
    std::cout << "colours: " << colours.size() << '\n';
  } catch (const cleave::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
