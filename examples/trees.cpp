// Looks into the BSP tree of a mesh file, and sorts a floor plan's walls by visibility.
#include <cleave/cleave.hpp>
#include <cleave/io.hpp>
#include <cleave/write_file.hpp>
#include <iostream>

namespace {

void describe(const char* path) {
  const auto solid = cleave::Solid::from_mesh(cleave::read_mesh(path));
  std::cout << "convex cells: " << cleave::convex_cells(solid).size() << '\n';

  const auto tree = cleave::BspTree::from_solid(solid);
  std::cout << "nodes: " << tree.statistics().nodes << '\n';
  cleave::write_file("tree.dot", tree.to_graphviz());

  tree.front_to_back({100, -80, 60}, [](const cleave::TreeFace& face) {
    std::cout << "nothing hides triangle " << face.origin.face << '\n';
    return false;
  });
  cleave::write_file("solid.svg", cleave::render_svg(solid.to_mesh()));
}

void sort_walls() {
  const std::vector<cleave::LineSegment> walls = {
      {{2, -1}, {2, 1}}, {{1, -1}, {1, 1}}, {{3, -1}, {4, 1}}};
  std::cout << "walls from far to near:";
  cleave::SegmentTree::from_segments(walls).back_to_front(
      {0, 0}, [](const cleave::TreeSegment& piece) { std::cout << ' ' << piece.source; });
  std::cout << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: trees FILE\n";
    return 2;
  }
  try {
    describe(argv[1]);
    sort_walls();
  } catch (const cleave::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
