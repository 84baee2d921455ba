// Converts between cleave's Mesh and CGAL's Surface_mesh. Surface_mesh takes only manifolds, and
// to_mesh() gives one even where the solid touches itself, as these two cubes do along an edge.
#include <CGAL/Simple_cartesian.h>
#include <CGAL/Surface_mesh.h>

#include <cleave/cleave.hpp>
#include <iostream>

namespace {

using Kernel = CGAL::Simple_cartesian<double>;
using SurfaceMesh = CGAL::Surface_mesh<Kernel::Point_3>;

cleave::Mesh from_cgal(const SurfaceMesh& surface) {
  cleave::Mesh mesh;
  // Removed vertices keep their indices, and cleave ignores those that no triangle uses.
  mesh.vertices.resize(surface.num_vertices());
  for (const auto vertex : surface.vertices()) {
    const Kernel::Point_3& point = surface.point(vertex);
    mesh.vertices[vertex] = {point.x(), point.y(), point.z()};
  }
  std::vector<std::uint32_t> corners;
  for (const auto face : surface.faces()) {
    const auto around = surface.vertices_around_face(surface.halfedge(face));
    corners.assign(around.begin(), around.end());
    cleave::triangulate_polygon(mesh.vertices, corners, mesh.triangles);
  }
  return mesh;
}

SurfaceMesh to_cgal(const cleave::Mesh& mesh) {
  using Vertex = SurfaceMesh::Vertex_index;
  SurfaceMesh surface;
  for (const auto& [x, y, z] : mesh.vertices) surface.add_vertex({x, y, z});
  for (const auto& [a, b, c] : mesh.triangles) {
    if (surface.add_face(Vertex(a), Vertex(b), Vertex(c)) == SurfaceMesh::null_face()) {
      throw std::invalid_argument("the mesh is not a manifold");
    }
  }
  return surface;
}

SurfaceMesh unit_cube(double x, double y) {
  using Point = Kernel::Point_3;
  SurfaceMesh cube;
  CGAL::make_hexahedron(Point(x, y, 0), Point(x + 1, y, 0), Point(x + 1, y + 1, 0),
                        Point(x, y + 1, 0), Point(x, y + 1, 1), Point(x, y, 1), Point(x + 1, y, 1),
                        Point(x + 1, y + 1, 1), cube);
  return cube;
}

}  // namespace

int main() {
  const auto first = cleave::Solid::from_mesh(from_cgal(unit_cube(0, 0)));
  const auto second = cleave::Solid::from_mesh(from_cgal(unit_cube(1, 1)));
  const SurfaceMesh both = to_cgal((first | second).to_mesh());
  std::cout << (CGAL::is_closed(both) ? "closed" : "open") << ", with " << both.number_of_vertices()
            << " vertices and a volume of " << cleave::Solid::from_mesh(from_cgal(both)).volume()
            << '\n';
}
