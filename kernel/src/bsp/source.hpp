#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "cleave/mesh.hpp"
#include "geometry/plane.hpp"

namespace cleave {

class Source;

// A source's triangles lie right after it in memory, so each can find the source from its index.
struct alignas(16) SourceTriangle {
  Triangle corners;
  std::uint32_t index;

  [[nodiscard]] const Source& source() const;
};

// What is known of a source's triangles besides their shape.
struct SourceLabels {
  std::uint32_t operand = 0;
  // One for each triangle. Without them, each is the face of `operand` that has its own index.
  std::shared_ptr<const Vector<FaceOrigin>> origins = {};
  bool mirrored = false;
  bool pinched = false;  // Whether some vertex has several fans, or some edge over two faces.

  [[nodiscard]] FaceOrigin origin(std::uint32_t index) const {
    FaceOrigin result = origins ? (*origins)[index] : FaceOrigin{operand, index};
    result.reversed = result.reversed != mirrored;
    return result;
  }
};

// An imported mesh, closed by index, and where it is placed. It lives while a tree holds one of its
// triangles whole; pieces of triangles need only their planes.
class alignas(16) Source : public Counted<Source> {
 public:
  using Points = std::shared_ptr<const Vector<Point>>;

  // The caller fills in the triangles with set_triangle() before the source is shared.
  static Source* create(Points points, std::size_t triangles, const Placement* placement);
  static void destroy(const Source* source);

  void set_triangle(std::uint32_t index, const Triangle& corners) {
    reinterpret_cast<SourceTriangle*>(this + 1)[index] = {corners, index};
  }
  [[nodiscard]] std::span<const SourceTriangle> triangles() const {
    return {reinterpret_cast<const SourceTriangle*>(this + 1), triangle_count_};
  }

  // The vertices before any placement.
  [[nodiscard]] const Points& points() const { return points_; }
  [[nodiscard]] const Placement* placement() const { return placement_.get(); }

  // The vertices in space, each coordinate to within error(), which is 0 without a placement.
  [[nodiscard]] const Point* positions() const { return positions_; }
  [[nodiscard]] double error() const { return error_; }

  [[nodiscard]] PlaneId plane_id(const SourceTriangle& triangle) const {
    return PlaneId{static_cast<std::uint64_t>(first_id_) + triangle.index};
  }
  [[nodiscard]] std::array<Point, 3> points_of(const SourceTriangle& triangle) const {
    const auto& [a, b, c] = triangle.corners;
    return {(*points_)[a], (*points_)[b], (*points_)[c]};
  }

  SourceLabels labels;  // Set before the source is shared.

 private:
  Source(Points points, Vector<Point> placed, double error, std::size_t triangles,
         const Placement* placement);

  const Point* positions_;
  double error_;
  Points points_;
  Vector<Point> placed_;
  Ref<Placement> placement_;
  std::size_t triangle_count_;
  PlaneId first_id_;
};

inline const Source& SourceTriangle::source() const {
  return *(reinterpret_cast<const Source*>(this - index) - 1);
}

}  // namespace cleave
