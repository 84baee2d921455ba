// A short list's triangles in floats, side by side in memory, so that a ray can rule out four at a
// time without following a pointer. It only ever says that a ray's line certainly misses.
#pragma once

#include "bsp/tree.hpp"

namespace cleave {

// Shears a ray onto the axis `w` (Woop, Benthin and Wald, 2013).
struct RayShear {
  Point origin;
  int w, u, v;
  double along_u, along_v;  // At most 1 in magnitude.

  RayShear(const Point& from, const Point& direction)
      : origin(from),
        w(dominant_axis(direction)),
        u(next_axis(w)),
        v(last_axis(w)),
        along_u(direction[u] / direction[w]),
        along_v(direction[v] / direction[w]) {}

  struct Image {
    double x, y, error;
  };

  // With M the largest coordinate of the offset, rounding costs under 6u M. The other 10u M cover
  // the rounding of a product of two images.
  [[nodiscard]] Image of(const PointEstimate& point) const {
    const Point offset = point.at - origin;
    return {offset[u] - along_u * offset[w], offset[v] - along_v * offset[w],
            0x1p-49 * max_norm(offset) + (3 * point.error + underflow_error)};
  }
};

class alignas(16) RaySieve {
 public:
  static std::size_t bytes_for(std::size_t faces) {
    return sizeof(RaySieve) + (faces + 3) / 4 * sizeof(Block);
  }

  // There must be room for bytes_for(tree.count()). `tree` is pending, and must outlive the sieve.
  RaySieve(const Tree& tree, void* made_from) : owner(made_from), count_(tree.count()) {
    Box box = Box::nothing();
    for (const Face face : tree.node()->faces()) box.include(face.box());
    centre_ = {box.centre(), 0};
    scale_ = 1 / std::max(max_norm(box.size()), 0x1p-1000);
    for (std::size_t i = 0; i < (count_ + 3) / 4 * 4; ++i) {
      Block& block = reinterpret_cast<Block*>(this + 1)[i / 4];
      const Face face = block.faces[i % 4] = tree.face(std::min(i, count_ - 1));
      // A larger polygon is stood in for by a point, which has no edge to rule a ray out.
      const bool is_triangle = !face.is_fragment() || face.fragment().polygon().size() == 3;
      std::size_t corner = 0;
      face.for_each_corner([&](const PointEstimate& point) {
        const Point at = is_triangle ? scaled(point.at - centre_.at, scale_) : Point{};
        for (int k = 0; k < 3; ++k) block.corners[corner % 3][k][i % 4] = static_cast<float>(at[k]);
        centre_.error = std::max(centre_.error, point.error);
        ++corner;
      });
    }
  }

  // Calls visit(face) for each face that the ray's line may meet.
  //
  // Stored coordinates are at most 1, so a sheared one is at most `size`, and five roundings to
  // floats cost it under 2^-21 of that. An edge's value has four such factors, and its own
  // rounding.
  template <class Visit>
  void for_each_candidate(const RayShear& ray, const Visit& visit) const {
    const auto* block = reinterpret_cast<const Block*>(this + 1);
    for (std::size_t line = 128; line < std::min(bytes_for(count_), std::size_t{1024});
         line += 64) {
      __builtin_prefetch(reinterpret_cast<const char*>(this) + line);
    }
    const RayShear::Image centre = ray.of(centre_);
    const double size = 2 + (std::abs(centre.x) + std::abs(centre.y)) * scale_;
    const double slip = 0x1p-20 * size + centre.error * scale_;
    const bool fits = size + slip < 0x1p30;
    const auto narrow = [&](double value) { return fits ? static_cast<float>(value) : 0.0F; };
    const float x0 = narrow(centre.x * scale_), y0 = narrow(centre.y * scale_);
    const float along_u = narrow(ray.along_u), along_v = narrow(ray.along_v);
    const float error = fits ? narrow(4 * slip * (size + slip)) : INFINITY;
    for (std::size_t first = 0; first < count_; first += 4, ++block) {
      Triple<Lanes> x, y;
      for (int i = 0; i < 3; ++i) {
        const Triple<Lanes>& corner = block->corners[i];
        x[i] = corner[ray.u] - along_u * corner[ray.w] + x0;
        y[i] = corner[ray.v] - along_v * corner[ray.w] + y0;
      }
      const Lanes a = x[0] * y[1] - y[0] * x[1], b = x[1] * y[2] - y[1] * x[2];
      const Lanes c = x[2] * y[0] - y[2] * x[0];
      const auto missed =
          ((a > error) | (b > error) | (c > error)) & ((a < -error) | (b < -error) | (c < -error));
      const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(missed);
      if ((halves[0] & halves[1]) == UINT64_MAX) continue;
      for (std::size_t i = 0; i < 4 && first + i < count_; ++i) {
        if (missed[i] == 0) visit(block->faces[i]);
      }
    }
  }

  void* const owner;

 private:
  using Lanes = float __attribute__((vector_size(16)));
  struct Block {
    Triple<Triple<Lanes>> corners;
    std::array<Face, 4> faces;
  };

  std::size_t count_;
  PointEstimate centre_;  // Its error is the largest of any corner.
  double scale_;
};

}  // namespace cleave
