/* cleave for C, and for any language that can call C. The contracts are those of the C++ calls with
 * the same names.
 *
 * A call that can fail returns a status and writes its results through its last arguments, which it
 * leaves alone on failure. Each handle that a call gives out must be freed once, in any order;
 * freeing NULL does nothing. Solids and meshes are immutable, and threads may share them. A NULL
 * context or options pointer means the defaults; any other NULL is CLEAVE_INVALID_ARGUMENT. */
#ifndef CLEAVE_CLEAVE_H
#define CLEAVE_CLEAVE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cleave_context cleave_context;
typedef struct cleave_mesh cleave_mesh;
typedef struct cleave_solid cleave_solid;

/* The numbers are stable, and equal those of cleave::ErrorCode. */
typedef enum cleave_status {
  CLEAVE_INTERNAL_ERROR = -1,
  CLEAVE_OK = 0,
  CLEAVE_INVALID_ARGUMENT = 1,
  CLEAVE_INVALID_MESH = 2,
  CLEAVE_NOT_CLOSED = 3,
  CLEAVE_UNBOUNDED = 4,
  CLEAVE_LIMIT_EXCEEDED = 5,
  CLEAVE_CANCELLED = 6,
  CLEAVE_IO_FAILURE = 7,
  CLEAVE_UNKNOWN_FORMAT = 8,
  CLEAVE_MALFORMED_FILE = 9,
  CLEAVE_BEYOND_PRECISION = 10
} cleave_status;

/* Such as "0.1.0". */
const char* cleave_version(void);

/* The cause and place of the last failure on this thread, valid until its next; "" before any. */
const char* cleave_last_error(void);

/* ---- Contexts ---- */

/* Told the finished part of a call, from 0 to 1: from any of its threads, but from one at a time.
 */
typedef void (*cleave_progress)(double done, void* user_data);

/* All zero gives the defaults. */
typedef struct cleave_context_options {
  int threads;         /* The most to use; 0 means one for each core. */
  int full_tree;       /* Not 0: merge node by node. */
  size_t memory_limit; /* In bytes; 0 means none. */
  cleave_progress progress;
  void* user_data;
} cleave_context_options;

cleave_status cleave_context_new(const cleave_context_options* options, cleave_context** context);
void cleave_context_free(cleave_context* context);

/* While `cancelled` is not 0, calls with this context end with CLEAVE_CANCELLED. Any thread may set
 * it, as may a progress callback or a signal handler. */
void cleave_context_set_cancelled(cleave_context* context, int cancelled);

/* ---- Meshes ---- */

/* Where a triangle of a result came from. */
typedef struct cleave_origin {
  uint32_t operand;  /* As in cleave_import_options. */
  uint32_t face;     /* A triangle of that operand's mesh. */
  uint32_t id;       /* That triangle's entry in face_ids, or UINT32_MAX. */
  uint32_t reversed; /* 1 if that triangle's front is now inside, else 0. */
} cleave_origin;

/* A mesh's own arrays, valid until it is freed. */
typedef struct cleave_mesh_view {
  const double* coordinates; /* x, y and z of each vertex. */
  size_t vertex_count;
  const uint32_t* indices; /* Three for each triangle, counter-clockwise from outside. */
  size_t triangle_count;
  const cleave_origin* origins; /* One for each triangle if asked for, else NULL. */
} cleave_mesh_view;

/* Copies the arrays, which may be NULL if their count is 0. */
cleave_status cleave_mesh_new(const double* coordinates, size_t vertex_count,
                              const uint32_t* indices, size_t triangle_count, cleave_mesh** mesh);
void cleave_mesh_free(cleave_mesh* mesh);
cleave_status cleave_mesh_get_view(const cleave_mesh* mesh, cleave_mesh_view* view);

/* The extension picks the format. For binary STL, export with CLEAVE_EXPORT_FLOAT. */
cleave_status cleave_mesh_read(const char* path, const cleave_context* context, cleave_mesh** mesh);
cleave_status cleave_mesh_write(const cleave_mesh* mesh, const char* path, int ascii,
                                const cleave_context* context);

/* Three weights for each corner of a result's triangle: its place in the triangle of `source` that
 * its origin names. `placement` is the operand's whole transform, or NULL if it had none. */
cleave_status cleave_mesh_source_weights(const cleave_mesh* result, size_t triangle,
                                         const cleave_mesh* source, const double placement[12],
                                         double weights[9]);

/* ---- Import and export ---- */

/* All zero gives the defaults. */
typedef struct cleave_import_options {
  int assume_valid;         /* Not 0: skip validation. */
  int repair;               /* Not 0: also fill larger holes and drop loose flaps. */
  uint32_t operand;         /* The name of this mesh in cleave_origin. */
  const uint32_t* face_ids; /* One for each triangle, or NULL. */
} cleave_import_options;

/* The arrays are as in cleave_mesh_view, and are not needed after the call. */
cleave_status cleave_solid_from_doubles(const double* coordinates, size_t vertex_count,
                                        const uint32_t* indices, size_t triangle_count,
                                        const cleave_import_options* options,
                                        const cleave_context* context, cleave_solid** solid);
cleave_status cleave_solid_from_floats(const float* coordinates, size_t vertex_count,
                                       const uint32_t* indices, size_t triangle_count,
                                       const cleave_import_options* options,
                                       const cleave_context* context, cleave_solid** solid);
cleave_status cleave_solid_from_mesh(const cleave_mesh* mesh, const cleave_import_options* options,
                                     const cleave_context* context, cleave_solid** solid);
void cleave_solid_free(cleave_solid* solid);

/* A line for each kind of defect that the solid's import mended; "" if none. It is valid until the
 * solid is freed. */
const char* cleave_solid_repairs(const cleave_solid* solid);

enum {
  CLEAVE_EXPORT_FLOAT = 1,  /* Round to a clean mesh whose coordinates are all floats. */
  CLEAVE_EXPORT_ORIGINS = 2 /* Say where each triangle came from. */
};

/* `flags` is a sum of the above. */
cleave_status cleave_solid_to_mesh(const cleave_solid* solid, unsigned flags,
                                   const cleave_context* context, cleave_mesh** mesh);

/* ---- Booleans and transforms ---- */

enum { CLEAVE_UNION = 0, CLEAVE_INTERSECTION = 1, CLEAVE_DIFFERENCE = 2, CLEAVE_XOR = 3 };

/* `operation` is one of the above. A difference is the first operand less the rest, and needs at
 * least one. */
cleave_status cleave_boolean(int operation, const cleave_solid* const* operands, size_t count,
                             const cleave_context* context, cleave_solid** result);
cleave_status cleave_solid_complement(const cleave_solid* solid, cleave_solid** result);

/* `map` holds three rows of four; the last column is the translation. Nothing is rounded. */
cleave_status cleave_solid_transform(const cleave_solid* solid, const double map[12],
                                     cleave_solid** result);

/* All that lies behind the plane through `point`, as seen from where `normal` points. */
cleave_status cleave_half_space(const double point[3], const double normal[3],
                                cleave_solid** result);

/* ---- Queries ---- */

cleave_status cleave_solid_volume(const cleave_solid* solid, double* volume);
cleave_status cleave_solid_area(const cleave_solid* solid, double* area);

/* The least x, y and z, then the greatest. */
cleave_status cleave_solid_bounds(const cleave_solid* solid, double bounds[6]);

/* Each answer is 1 or 0. */
cleave_status cleave_solid_is_empty(const cleave_solid* solid, int* answer);
cleave_status cleave_solid_is_bounded(const cleave_solid* solid, int* answer);
cleave_status cleave_same_set(const cleave_solid* a, const cleave_solid* b,
                              const cleave_context* context, int* answer);
cleave_status cleave_overlaps(const cleave_solid* a, const cleave_solid* b,
                              const cleave_context* context, int* answer);
cleave_status cleave_contains(const cleave_solid* outer, const cleave_solid* inner,
                              const cleave_context* context, int* answer);

/* At a density of 1. */
typedef struct cleave_mass_properties {
  double volume;
  double centre[3];
  double inertia[3][3]; /* About the centre. */
} cleave_mass_properties;

cleave_status cleave_solid_mass_properties(const cleave_solid* solid, const cleave_context* context,
                                           cleave_mass_properties* properties);

enum { CLEAVE_OUTSIDE = 0, CLEAVE_INSIDE = 1, CLEAVE_BOUNDARY = 2 };

/* Writes one of the above for each of `count` points, which have three coordinates each. */
cleave_status cleave_solid_classify(const cleave_solid* solid, const double* points, size_t count,
                                    const cleave_context* context, uint8_t* locations);

typedef struct cleave_ray_hit {
  int hit;    /* If 0, so is all the rest. */
  int enters; /* 1 if the ray meets the face from outside. */
  double distance;
  double point[3];
  double normal[3];
  cleave_origin face;
} cleave_ray_hit;

/* Writes the first hit of each of `count` rays. A ray is six numbers: its origin and direction. */
cleave_status cleave_solid_raycast(const cleave_solid* solid, const double* rays, size_t count,
                                   const cleave_context* context, cleave_ray_hit* hits);

#ifdef __cplusplus
}
#endif

#endif
