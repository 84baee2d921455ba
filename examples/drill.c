/* drill.cpp in C. It also counts the triangles that the tool left on the part. */
#include <cleave/cleave.h>
#include <stdio.h>

constexpr uint32_t stock_name = 1;
constexpr uint32_t tool_name = 2;

static cleave_status load(const char* path, uint32_t name, cleave_solid** solid) {
  const cleave_import_options options = {.operand = name};
  cleave_mesh* mesh = nullptr;
  cleave_status status = cleave_mesh_read(path, nullptr, &mesh);
  if (status == CLEAVE_OK) status = cleave_solid_from_mesh(mesh, &options, nullptr, solid);
  cleave_mesh_free(mesh);
  return status;
}

static cleave_status drill(const cleave_solid* stock, const cleave_solid* tool, const char* path) {
  const cleave_solid* const operands[] = {stock, tool};
  cleave_solid* part = nullptr;
  cleave_mesh* mesh = nullptr;
  cleave_mesh_view view = {};
  double before = 0, after = 0;

  cleave_status status = cleave_boolean(CLEAVE_DIFFERENCE, operands, 2, nullptr, &part);
  if (status == CLEAVE_OK)
    status = cleave_solid_to_mesh(part, CLEAVE_EXPORT_ORIGINS, nullptr, &mesh);
  if (status == CLEAVE_OK) status = cleave_mesh_write(mesh, path, 1, nullptr);
  if (status == CLEAVE_OK) status = cleave_mesh_get_view(mesh, &view);
  if (status == CLEAVE_OK) status = cleave_solid_volume(stock, &before);
  if (status == CLEAVE_OK) status = cleave_solid_volume(part, &after);
  if (status == CLEAVE_OK) {
    size_t cut = 0;
    for (size_t i = 0; i < view.triangle_count; ++i) cut += view.origins[i].operand == tool_name;
    printf("removed %g of %g\n%zu triangles line the hole\n", before - after, before, cut);
  }
  cleave_mesh_free(mesh);
  cleave_solid_free(part);
  return status;
}

int main(int argc, char** argv) {
  if (argc != 4) {
    fputs("usage: drill_c STOCK TOOL OUT\n", stderr);
    return 2;
  }
  cleave_solid *stock = nullptr, *tool = nullptr;
  cleave_status status = load(argv[1], stock_name, &stock);
  if (status == CLEAVE_OK) status = load(argv[2], tool_name, &tool);
  if (status == CLEAVE_OK) status = drill(stock, tool, argv[3]);
  if (status != CLEAVE_OK) fprintf(stderr, "%s\n", cleave_last_error());
  cleave_solid_free(stock);
  cleave_solid_free(tool);
  return status == CLEAVE_OK ? 0 : 2;
}
