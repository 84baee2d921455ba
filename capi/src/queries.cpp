#include "handles.hpp"

using namespace cleave;
using namespace cleave::capi;

cleave_status cleave_solid_volume(const cleave_solid* solid, double* volume) {
  return deliver(volume, [&] { return solid_of(solid).volume(); });
}

cleave_status cleave_solid_area(const cleave_solid* solid, double* area) {
  return deliver(area, [&] { return solid_of(solid).area(); });
}

cleave_status cleave_solid_bounds(const cleave_solid* solid, double bounds[6]) {
  return guarded([&] {
    const auto [min, max] = solid_of(solid).bounds();
    std::ranges::copy(std::array{min.x, min.y, min.z, max.x, max.y, max.z},
                      &required(bounds, "bounds"));
  });
}

cleave_status cleave_solid_is_empty(const cleave_solid* solid, int* answer) {
  return deliver(answer, [&] { return solid_of(solid).is_empty(); });
}

cleave_status cleave_solid_is_bounded(const cleave_solid* solid, int* answer) {
  return deliver(answer, [&] { return solid_of(solid).is_bounded(); });
}

cleave_status cleave_same_set(const cleave_solid* a, const cleave_solid* b,
                              const cleave_context* context, int* answer) {
  return deliver(answer, [&] { return same_set(solid_of(a), solid_of(b), context_of(context)); });
}

cleave_status cleave_overlaps(const cleave_solid* a, const cleave_solid* b,
                              const cleave_context* context, int* answer) {
  return deliver(answer, [&] { return overlaps(solid_of(a), solid_of(b), context_of(context)); });
}

cleave_status cleave_contains(const cleave_solid* outer, const cleave_solid* inner,
                              const cleave_context* context, int* answer) {
  return deliver(answer,
                 [&] { return contains(solid_of(outer), solid_of(inner), context_of(context)); });
}

cleave_status cleave_solid_mass_properties(const cleave_solid* solid, const cleave_context* context,
                                           cleave_mass_properties* properties) {
  return deliver(properties, [&] {
    const auto [volume, centre, inertia] = mass_properties(solid_of(solid), context_of(context));
    cleave_mass_properties found = {volume, {centre.x, centre.y, centre.z}, {}};
    for (int row = 0; row < 3; ++row) std::ranges::copy(inertia[row], found.inertia[row]);
    return found;
  });
}

cleave_status cleave_solid_classify(const cleave_solid* solid, const double* points, size_t count,
                                    const cleave_context* context, uint8_t* locations) {
  static_assert(static_cast<int>(Location::inside) == CLEAVE_INSIDE &&
                static_cast<int>(Location::boundary) == CLEAVE_BOUNDARY);
  return guarded([&] {
    const auto out = array_of(locations, count, 1, "locations").begin();
    const std::vector<Vec3> given = records_of<Vec3>(points, count, "points");
    std::ranges::transform(solid_of(solid).classify(given, context_of(context)), out,
                           [](Location location) { return static_cast<uint8_t>(location); });
  });
}

cleave_status cleave_solid_raycast(const cleave_solid* solid, const double* rays, size_t count,
                                   const cleave_context* context, cleave_ray_hit* hits) {
  static_assert(sizeof(Ray) == 6 * sizeof(double));
  const auto converted = [](const std::optional<RayHit>& hit) -> cleave_ray_hit {
    if (!hit) return {};
    const Vec3 &p = hit->point, &n = hit->normal;
    return {1, hit->enters, hit->distance, {p.x, p.y, p.z}, {n.x, n.y, n.z}, to_c(hit->face)};
  };
  return guarded([&] {
    const auto out = array_of(hits, count, 1, "hits").begin();
    const std::vector<Ray> given = records_of<Ray>(rays, count, "rays");
    std::ranges::transform(solid_of(solid).raycast(given, context_of(context)), out, converted);
  });
}
