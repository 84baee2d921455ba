#include "cleave/io.hpp"
#include "cleave/provenance.hpp"
#include "handles.hpp"

using namespace cleave;
using namespace cleave::capi;

static_assert(sizeof(Vec3) == 3 * sizeof(double) && sizeof(Triangle) == 3 * sizeof(uint32_t));

cleave_status cleave_mesh_new(const double* coordinates, size_t vertex_count,
                              const uint32_t* indices, size_t triangle_count, cleave_mesh** mesh) {
  return hand_out(mesh, [&] {
    return Mesh{records_of<Vec3>(coordinates, vertex_count, "coordinates"),
                records_of<Triangle>(indices, triangle_count, "indices")};
  });
}

void cleave_mesh_free(cleave_mesh* mesh) { delete mesh; }

cleave_status cleave_mesh_get_view(const cleave_mesh* mesh, cleave_mesh_view* view) {
  return deliver(view, [&] {
    const Mesh& held = mesh_of(mesh);
    return cleave_mesh_view{
        reinterpret_cast<const double*>(held.vertices.data()), held.vertices.size(),
        reinterpret_cast<const uint32_t*>(held.triangles.data()), held.triangles.size(),
        mesh->origins.empty() ? nullptr : mesh->origins.data()};
  });
}

cleave_status cleave_mesh_read(const char* path, const cleave_context* context,
                               cleave_mesh** mesh) {
  return hand_out(mesh,
                  [&] { return read_mesh(&required(path, "path"), {}, context_of(context)); });
}

cleave_status cleave_mesh_write(const cleave_mesh* mesh, const char* path, int ascii,
                                const cleave_context* context) {
  return guarded([&] {
    write_mesh(&required(path, "path"), mesh_of(mesh), {.ascii = ascii != 0}, context_of(context));
  });
}

cleave_status cleave_mesh_source_weights(const cleave_mesh* result, size_t triangle,
                                         const cleave_mesh* source, const double placement[12],
                                         double weights[9]) {
  return guarded([&] {
    double* next = &required(weights, "weights");
    const Affine map = placement != nullptr ? affine_of(placement) : Affine{};
    for (const Barycentric& corner :
         source_weights(mesh_of(result), triangle, mesh_of(source), map)) {
      next = std::ranges::copy(corner, next).out;
    }
  });
}
