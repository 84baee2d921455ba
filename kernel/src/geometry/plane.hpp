#pragma once

#include <array>
#include <cstdint>

#include "geometry/estimate.hpp"
#include "geometry/placement.hpp"
#include "runtime/ref.hpp"

namespace cleave {

// Names one triangle of one source mesh, among all that this process has seen. Planes with one id
// have the same points in the same order. Ids must never order planes: they depend on what ran
// before.
enum class PlaneId : std::uint64_t { none = 0 };

// Returns the first of `count` consecutive ids that were never used.
PlaneId new_plane_ids(std::size_t count);

// Whether the caller gave the face an operand or an id, so that it matters which face it is.
inline bool is_named(const FaceOrigin& origin) {
  return origin.operand != 0 || origin.id != no_face_id;
}

inline constexpr int no_axis = -1;

// An oriented plane, given by three points that turn counter-clockwise as seen from its front. It
// is the plane of an input triangle, or a partition plane. No boolean makes a plane from points
// that it constructed, so precision stays bounded however long the chain.
class alignas(8) Plane : public Counted<Plane> {
 public:
  // The points must not be collinear.
  Plane(const std::array<Point, 3>& points, const Placement* placement, PlaneId id,
        const FaceOrigin& origin = {});

  // The plane where coordinate `axis` equals `value`; its front is above.
  Plane(int axis, double value);

  // Planes that are made together may share one block and one count, which the first of them has.
  static constexpr std::size_t largest_batch = 8;

  // Returns the first of `count` planes that lie one after another. Plane i is make(i).
  template <class Make>
  static Ref<Plane> make_batch(std::size_t count, const Make& make) {
    auto* const planes = static_cast<Plane*>(allocate(count * sizeof(Plane)));
    std::size_t made = 0;
    try {
      for (; made < count; ++made)
        (::new (planes + made) Plane(make(made)))->place_in_batch_ =
            static_cast<std::uint8_t>(made);
    } catch (...) {
      std::destroy_n(planes, made);
      deallocate(planes, count * sizeof(Plane));
      throw;
    }
    planes->batch_size_ = static_cast<std::uint8_t>(count);
    return Ref<Plane>::adopt(planes);
  }

  [[nodiscard]] const Plane& first_of_batch() const { return *(this - place_in_batch_); }
  void retain() const { first_of_batch().Counted::retain(); }
  void release() const { first_of_batch().Counted::release(); }
  static void destroy(const Plane* first);

  // The defining points, before any placement.
  [[nodiscard]] const std::array<Point, 3>& points() const { return points_; }
  [[nodiscard]] const Placement* placement() const { return placement_.get(); }
  [[nodiscard]] PlaneId id() const { return id_; }
  [[nodiscard]] const FaceOrigin& origin() const { return origin_; }  // Of a face that it fronts.
  [[nodiscard]] const PlaneEstimate& estimate() const { return estimate_; }

  // The axis along which all of the plane has the coordinate offset(), or no_axis.
  [[nodiscard]] int axis() const { return axis_; }
  [[nodiscard]] double offset() const { return estimate_.origin.at[axis_]; }

  // The same, but for a placed plane the coordinate may need two doubles.
  [[nodiscard]] int level_axis() const { return level_axis_; }
  [[nodiscard]] ExactPair level() const { return {estimate_.origin.at[level_axis_], level_low_}; }

  // An axis along which the normal is certainly not zero, and is about largest.
  [[nodiscard]] int dominant_axis() const { return cleave::dominant_axis(estimate_.normal); }

  // The exact sign of one component of the normal.
  [[nodiscard]] int normal_sign(int axis) const {
    const int sign = Bounded{estimate_.normal[axis], estimate_.normal_error}.certain_sign();
    return sign != 0 || level_axis_ != no_axis ? sign : exact_normal_sign(axis);
  }

  [[nodiscard]] PointEstimate point_estimate(int index) const {
    return placement_ ? placement_->estimate(points_[index]) : PointEstimate{points_[index], 0};
  }

  template <class Number>
  [[nodiscard]] Triple<Number> point(int index) const {
    return placement_ ? placement_->image<Number>(points_[index]) : lift<Number>(points_[index]);
  }

  template <class Number>
  struct Equation {
    Triple<Number> origin, normal;

    static Equation through(const Triple<Number>& a, const Triple<Number>& b,
                            const Triple<Number>& c) {
      return {a, cross(b - a, c - a)};
    }
  };

  template <class Number>
  [[nodiscard]] Equation<Number> equation() const {
    const Triple<Number> origin = point<Number>(0);
    if (level_axis_ != no_axis) return {origin, lift<Number>(estimate_.normal)};
    return Equation<Number>::through(origin, point<Number>(1), point<Number>(2));
  }

  // Whether `p`, in the coordinates of `frame`, is one of the defining points.
  [[nodiscard]] bool defined_by(const Point& p, const Placement* frame) const {
    return frame == placement() && (p == points_[0] || p == points_[1] || p == points_[2]);
  }

 private:
  [[nodiscard]] int exact_normal_sign(int axis) const;
  void estimate_normal_exactly();
  void find_level(int axis);

  std::uint8_t place_in_batch_ = 0, batch_size_ = 1;
  std::int8_t axis_ = no_axis, level_axis_ = no_axis;
  PlaneEstimate estimate_;
  std::array<Point, 3> points_;
  Ref<Placement> placement_;
  PlaneId id_;
  double level_low_ = 0;
  FaceOrigin origin_;
};

// Whether the planes are the same by construction, orientation included.
inline bool identical(const Plane& a, const Plane& b) {
  return &a == &b || (a.id() == b.id() && a.id() != PlaneId::none);
}

}  // namespace cleave
