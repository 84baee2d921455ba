#include "csg/fineness.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cleave::io::csg {
namespace {

constexpr double least_setting = 0.01;  // Of $fa and $fs.
constexpr double least_radius = 0x1p-20;

// The farthest that a corner is from the origin, after each coordinate is multiplied by a factor.
double reach_of(const Region& region, const Vec2& factors, const Context& context) {
  double reach = 0;
  for (const Vec2& p : region.triangulation(context).vertices) {
    reach = std::max(reach, std::hypot(p.x * factors.x, p.y * factors.y));
  }
  return reach;
}

// Of a spiral whose outer end has radius 1, and whose ends differ by the factor `scale`.
double spiral_length(double radians, double scale) {
  const double end = radians / (1 - std::min(scale, 1 / scale));
  const auto from_centre = [](double angle) {
    return (angle * std::hypot(1.0, angle) + std::asinh(angle)) / 2;
  };
  return (from_centre(end) - from_centre(end - radians)) / end;
}

}  // namespace

Fineness::Fineness(const Arguments& arguments, const CsgOptions& options)
    : count_(arguments.number("$fn", 0)),
      angle_(std::max(least_setting, arguments.number("$fa", 12))),
      length_(std::max(least_setting, arguments.number("$fs", 2))),
      limit_(std::min(options.segment_limit, max_segments)) {}

int Fineness::checked(double count, const char* items) const {
  if (count < limit_ + 1.0) return static_cast<int>(count);
  throw Error(ErrorCode::limit_exceeded,
              "it is past the limit of " + std::to_string(limit_) + " " + items);
}

int Fineness::of_circle(double radius) const {
  if (radius < least_radius || !std::isfinite(count_)) return 3;
  if (count_ > 0) return checked(std::max(count_, 3.0), "segments");
  const double fitting = std::min(360 / angle_, radius * 2 * std::numbers::pi / length_);
  return checked(std::ceil(std::max(fitting, 5.0)), "segments");
}

int Fineness::of_extrusion(const Region& region, double height, const ExtrudeOptions& shape,
                           const Context& context) const {
  const Vec2 scale = shape.scale;
  const double twist = std::abs(shape.twist), radians = twist * std::numbers::pi / 180;
  if ((twist == 0 && scale.x == scale.y) || !std::isfinite(twist)) return 1;
  const double least = std::max(std::ceil(twist / 120), 1.0);
  double count = 0;
  if (!std::isfinite(count_)) {
    count = least;
  } else if (count_ > 0) {
    count = twist == 0 ? std::floor(count_) : twist / 360 * count_;
  } else if (twist == 0) {
    count = std::hypot(reach_of(region, {scale.x - 1, scale.y - 1}, context), height) / length_;
  } else {
    const bool tapers = scale.x == scale.y && scale.x != 1;
    const double way = tapers ? spiral_length(radians, scale.x) : radians;
    count = std::min(twist / angle_,
                     std::hypot(way * reach_of(region, {1, 1}, context), height) / length_);
  }
  return checked(std::max(least, std::ceil(count)), "slices");
}

}  // namespace cleave::io::csg
