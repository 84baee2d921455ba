// Extrusions and revolutions: copies of a region's outlines, joined by bands of triangles. Twisting
// or rounding may make such a surface meet itself, so it is imported with all checks.
#include "cleave/error.hpp"
#include "cleave/modelling.hpp"
#include "geometry/point.hpp"
#include "model/angle.hpp"
#include "model/shell.hpp"

namespace cleave {
namespace {

struct SweepLayers {
  int bands;
  bool closes = false;     // The last band ends on the first layer.
  bool backwards = false;  // The layers move towards the profile's back.
  bool forward_ties = true;
  bool ends_flat = false;  // The last layer has no area. Its band takes the other diagonals.
};

// A bent quadrilateral is split along its shorter diagonal in plan. Ties, to five digits, are
// broken as OpenSCAD does, so that twisted solids have its volume.
bool takes_forward_diagonal(const Mesh& mesh, const std::array<std::uint32_t, 4>& quad, bool tie) {
  const auto length = [&](int from) {
    const Vec3 &p = mesh.vertices[quad[from]], &q = mesh.vertices[quad[from + 2]];
    return std::sqrt((p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y));
  };
  const double forward = length(0), backward = length(1);
  return 2e5 * std::abs(forward - backward) > forward + backward ? forward < backward : tie;
}

// placer(layer) gives the map from the profile into space.
template <class Placer>
Solid swept(const Region& region, const SweepLayers& layers, const Placer& placer,
            const Context& context) {
  const Triangulation profile = region.triangulation(inner_context(context));
  require_triangles(2.0 * static_cast<double>(profile.vertices.size()) * (layers.bands + 1),
                    "the sweep");
  const auto size = static_cast<std::uint32_t>(profile.vertices.size());
  const std::uint32_t count = layers.bands + (layers.closes ? 0 : 1);
  Mesh mesh;
  for (std::uint32_t layer = 0; layer < count; ++layer) {
    std::ranges::transform(profile.vertices, std::back_inserter(mesh.vertices), placer(layer));
  }
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    mesh.triangles.push_back(layers.backwards ? Triangle{a, c, b} : Triangle{a, b, c});
  };
  const auto add_bands = [&](std::uint32_t from, std::uint32_t to, bool tie) {
    for (int band = 0; band < layers.bands; ++band) {
      const std::uint32_t low = band * size, high = (band + 1) % count * size;
      const std::array quad = {low + from, low + to, high + to, high + from};
      const bool other = layers.ends_flat && band + 1 == layers.bands;
      const int first = takes_forward_diagonal(mesh, quad, tie) != other ? 0 : 1;
      add(quad[first], quad[first + 1], quad[first + 2]);
      add(quad[first], quad[first + 2], quad[(first + 3) % 4]);
    }
  };
  for (const auto& polygon : profile.polygons) {
    for (const auto& loop : polygon) {
      const bool tie = layers.forward_ties == (&loop == polygon.data());
      std::uint32_t from = loop.back();
      for (const std::uint32_t to : loop) add_bands(std::exchange(from, to), to, tie);
    }
  }
  const std::uint32_t last = layers.bands * size;
  for (std::size_t i = 0; i < profile.triangles.size() && !layers.closes; ++i) {
    const auto [a, b, c] = profile.triangles[i];
    add(a, c, b);
    add(last + a, last + b, last + c);
  }
  return Solid::from_mesh(mesh, {}, context);
}

}  // namespace

Solid extrude(const Region& region, double height, const ExtrudeOptions& options,
              const Context& context) {
  const Vec2 scale = options.scale;
  require_length(height, "the height");
  require_length(scale.x, "the scale");
  require_length(scale.y, "the scale");
  require_finite(options.twist, "the twist");
  const double usual = std::clamp(std::ceil(std::abs(options.twist) / 10), 1.0, 1e9);
  int slices = options.slices != 0 ? options.slices : static_cast<int>(usual);
  require_segments(slices, 1, "the number of slices");
  if (height == 0) return {};
  const double bottom = options.centred ? -height / 2 : 0;
  if (options.twist == 0 && scale.x == scale.y) {
    if (scale.x == 1) return region.prism(bottom, bottom + height, context);
    slices = 1;  // The sides are flat.
  }
  const auto placer = [&](std::uint32_t layer) {
    const double part = static_cast<double>(layer) / slices;
    const CosSin turn = cos_sin_degrees(-options.twist * part);
    const Vec2 size = {std::lerp(1.0, scale.x, part), std::lerp(1.0, scale.y, part)};
    return [=](const Vec2& p) {
      return Vec3{size.x * (turn.cos * p.x - turn.sin * p.y),
                  size.y * (turn.sin * p.x + turn.cos * p.y), bottom + height * part};
    };
  };
  const SweepLayers layers = {.bands = slices,
                              .forward_ties = options.twist > 0,
                              .ends_flat = scale.x == 0 || scale.y == 0};
  return swept(region, layers, placer, context);
}

Solid revolve(const Region& profile, const RevolveOptions& options, const Context& context) {
  const double angle = options.angle, span = std::abs(angle);
  const std::int64_t segments = options.segments;
  if (!(span <= 360)) {
    throw Error(ErrorCode::invalid_argument, "the angle must be from -360 to 360");
  }
  require_finite(options.start, "the start");
  require_segments(options.segments, static_cast<int>(span / 180) + 1, "the number of segments");
  if (angle == 0 || profile.is_empty()) return {};
  const auto [min, max] = profile.bounds();
  if (min.x < 0 && max.x > 0) {
    throw Error(ErrorCode::invalid_argument, "the profile lies on both sides of the axis x = 0");
  }
  const double start = std::fmod(options.start, 360);
  const auto placer = [&](std::uint32_t layer) {
    // A whole turn gets the very corners of a cylinder.
    const std::int64_t quarters = static_cast<std::int64_t>(start / 90) * segments;
    const CosSin turn =
        span == 360 && std::fmod(start, 90) == 0
            ? cos_sin_fraction(quarters + 4 * std::int64_t{layer} * sign_of(angle), 4 * segments)
            : cos_sin_degrees(start + angle * (layer / (1.0 * options.segments)));
    return [=](const Vec2& p) { return Vec3{p.x * turn.cos, p.x * turn.sin, p.y}; };
  };
  return swept(profile, {options.segments, span == 360, (angle > 0) == (max.x > 0)}, placer,
               context);
}

}  // namespace cleave
