// Import, export, booleans and transforms.
#include "handles.hpp"

using namespace cleave;
using namespace cleave::capi;

namespace {

template <class Number>
cleave_status import_arrays(const Number* coordinates, size_t vertex_count, const uint32_t* indices,
                            size_t triangle_count, const cleave_import_options* options,
                            const cleave_context* context, cleave_solid** solid) {
  return hand_out(solid, [&] {
    const cleave_import_options given = options != nullptr ? *options : cleave_import_options{};
    const auto corners = array_of(indices, triangle_count, 3, "indices");
    ImportReport report;
    cleave_solid made = {Solid::from_arrays(
        array_of(coordinates, vertex_count, 3, "coordinates"), corners,
        {.assume_valid = given.assume_valid != 0,
         .repair = given.repair != 0,
         .report = &report,
         .operand = given.operand,
         .face_ids = {given.face_ids, given.face_ids != nullptr ? triangle_count : 0}},
        context_of(context))};
    for (const Repair& repair : report.repairs) made.repairs += repair.description + '\n';
    return made;
  });
}

}  // namespace

cleave_status cleave_solid_from_doubles(const double* coordinates, size_t vertex_count,
                                        const uint32_t* indices, size_t triangle_count,
                                        const cleave_import_options* options,
                                        const cleave_context* context, cleave_solid** solid) {
  return import_arrays(coordinates, vertex_count, indices, triangle_count, options, context, solid);
}

cleave_status cleave_solid_from_floats(const float* coordinates, size_t vertex_count,
                                       const uint32_t* indices, size_t triangle_count,
                                       const cleave_import_options* options,
                                       const cleave_context* context, cleave_solid** solid) {
  return import_arrays(coordinates, vertex_count, indices, triangle_count, options, context, solid);
}

cleave_status cleave_solid_from_mesh(const cleave_mesh* mesh, const cleave_import_options* options,
                                     const cleave_context* context, cleave_solid** solid) {
  cleave_mesh_view view = {};
  const cleave_status status = cleave_mesh_get_view(mesh, &view);
  if (status != CLEAVE_OK) return status;
  return import_arrays(view.coordinates, view.vertex_count, view.indices, view.triangle_count,
                       options, context, solid);
}

void cleave_solid_free(cleave_solid* solid) { delete solid; }

const char* cleave_solid_repairs(const cleave_solid* solid) {
  return solid != nullptr ? solid->repairs.c_str() : "";
}

cleave_status cleave_solid_to_mesh(const cleave_solid* solid, unsigned flags,
                                   const cleave_context* context, cleave_mesh** mesh) {
  return hand_out(mesh, [&] {
    if (flags > (CLEAVE_EXPORT_FLOAT | CLEAVE_EXPORT_ORIGINS)) refuse("a flag is unknown");
    const ExportOptions options = {
        .precision = (flags & CLEAVE_EXPORT_FLOAT) != 0 ? Precision::float32 : Precision::float64,
        .origins = (flags & CLEAVE_EXPORT_ORIGINS) != 0};
    cleave_mesh made = {solid_of(solid).to_mesh(options, context_of(context))};
    made.origins.reserve(made.mesh.origins.size());
    for (const FaceOrigin& origin : made.mesh.origins) {
      made.origins.push_back(to_c(origin));
    }
    return made;
  });
}

cleave_status cleave_boolean(int operation, const cleave_solid* const* operands, size_t count,
                             const cleave_context* context, cleave_solid** result) {
  return hand_out(result, [&] {
    std::vector<Solid> solids;
    for (const cleave_solid* operand : array_of(operands, count, 1, "operands")) {
      solids.push_back(solid_of(operand));
    }
    if (operation == CLEAVE_UNION) return unite(solids, context_of(context));
    if (operation == CLEAVE_INTERSECTION) return intersect(solids, context_of(context));
    if (operation == CLEAVE_XOR) return symmetric_difference(solids, context_of(context));
    if (operation != CLEAVE_DIFFERENCE) refuse("the operation is unknown");
    if (solids.empty()) refuse("a difference needs an operand");
    return subtract(solids[0], std::span(solids).subspan(1), context_of(context));
  });
}

cleave_status cleave_solid_complement(const cleave_solid* solid, cleave_solid** result) {
  return hand_out(result, [&] { return complement(solid_of(solid)); });
}

cleave_status cleave_solid_transform(const cleave_solid* solid, const double map[12],
                                     cleave_solid** result) {
  return hand_out(result, [&] { return solid_of(solid).transformed(affine_of(map)); });
}

cleave_status cleave_half_space(const double point[3], const double normal[3],
                                cleave_solid** result) {
  return hand_out(result, [&] {
    return half_space(OrientedPlane::with_normal(records_of<Vec3>(point, 1, "point")[0],
                                                 records_of<Vec3>(normal, 1, "normal")[0]));
  });
}
