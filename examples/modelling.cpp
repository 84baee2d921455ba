// Builds a flange from primitives, then evaluates an OpenSCAD model and stands it on top.
#include <cleave/cleave.hpp>
#include <cleave/csg.hpp>
#include <cleave/io.hpp>
#include <iostream>

int main(int argc, char** argv) {
  using namespace cleave;
  if (argc != 3) {
    std::cerr << "usage: modelling MODEL.csg OUT\n";
    return 2;
  }
  try {
    const Region outline = offset(make_rectangle({-20, -20}, {20, 20}), 5);
    const Solid bolt = make_cylinder(2, 4).translated({18, 18, 0});
    std::vector<Solid> bolts;
    for (const double angle : {0, 90, 180, 270}) bolts.push_back(bolt.rotated({0, 0, angle}));
    const Solid flange = subtract(extrude(outline, 4), bolts);

    const CsgModel model = evaluate_csg_file(argv[1]);
    for (const std::string& note : model.notes) std::cerr << note << '\n';
    const Solid part = flange | model.solid.translated({0, 0, 4});
    write_mesh(argv[2], part.to_mesh({.precision = precision_of(argv[2])}));
    std::cout << "the flange has a volume of " << flange.volume() << ", and the whole is "
              << part.bounds().max.z << " high\n";
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
