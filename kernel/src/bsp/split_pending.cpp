#include "bsp/split_pending.hpp"

#include "bsp/winding.hpp"

namespace cleave {
namespace {

using Double2 = double __attribute__((vector_size(16)));
using Mask2 = std::int64_t __attribute__((vector_size(16)));

// A box as the pairs (x, y) and (y, z) of each corner, which the processor handles at once.
struct PairedBox {
  std::array<Double2, 2> low = {Double2{} + infinity, Double2{} + infinity};
  std::array<Double2, 2> high = {Double2{} - infinity, Double2{} - infinity};

  static PairedBox around(const Point& p) {
    PairedBox box;
    for (int i = 0; i < 2; ++i) box.low[i] = box.high[i] = Double2{p[i], p[i + 1]};
    return box;
  }

  // If `skip` is all ones, it turns `other` into NaNs, which lose both comparisons.
  void include(const PairedBox& other, Mask2 skip = Mask2{0, 0}) {
    for (int i = 0; i < 2; ++i) {
      const auto least = std::bit_cast<Double2>(std::bit_cast<Mask2>(other.low[i]) | skip);
      const auto most = std::bit_cast<Double2>(std::bit_cast<Mask2>(other.high[i]) | skip);
      low[i] = least < low[i] ? least : low[i];
      high[i] = most > high[i] ? most : high[i];
    }
  }

  [[nodiscard]] Box box(double margin) const {
    return {{low[0][0] - margin, low[0][1] - margin, low[1][1] - margin},
            {high[0][0] + margin, high[0][1] + margin, high[1][1] + margin}};
  }
};

// Sorts interior triangles by one coordinate, without a branch, and returns the boxes around those
// below and those above. Triangles near or across the wall get reaches_both.
template <int Axis>
std::array<Box, 2> sort_interior(std::span<const Face> faces, double value, std::uint8_t* reaches) {
  constexpr int pair = Axis / 2, lane = Axis - pair;
  PairedBox below, above;
  double largest_error = 0;
  const bool is_long = faces.size() > 4096;  // Shorter lists are in the cache.
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (is_long) fetch_triangle_ahead(faces, i);
    const SourceTriangle& triangle = faces[i].triangle();
    const Source& source = triangle.source();
    const Point* const at = source.positions();
    PairedBox box = PairedBox::around(at[triangle.corners[0]]);
    box.include(PairedBox::around(at[triangle.corners[1]]));
    box.include(PairedBox::around(at[triangle.corners[2]]));
    const Mask2 all_above = box.low[pair] - source.error() > value;
    const Mask2 all_below = box.high[pair] + source.error() <= value;
    below.include(box, Mask2{0, 0} + all_above[lane]);
    above.include(box, Mask2{0, 0} + all_below[lane]);
    largest_error = std::max(largest_error, source.error());
    *reaches++ = static_cast<std::uint8_t>(reaches_both + all_above[lane] + 2 * all_below[lane]);
  }
  return {below.box(largest_error), above.box(largest_error)};
}

}  // namespace

Reach reach_across(Face face, const Box& box, const Box& cell, Wall wall) {
  const Box low = wall.below(cell), high = wall.above(cell);
  std::array<PointEstimate, 8> buffer;
  std::size_t count = 0;
  bool in_low = false, in_high = false;
  face.for_each_corner([&](const PointEstimate& corner) {
    buffer[count++ % buffer.size()] = corner;
    in_low |= holds(low, corner.box());
    in_high |= holds(high, corner.box());
  });
  const auto face_meets = [&](const Box& half) {
    const int sign = count <= buffer.size() ? meets_filtered({buffer.data(), count}, box, half) : 0;
    return sign != 0 ? sign > 0 : meets(FacePolygon(face), box, half);
  };
  if (!in_low && !face_meets(low)) return reaches_high;
  return in_high || face_meets(high) ? reaches_both : reaches_low;
}

TreeHalves split_pending(const Node& node, const Box& cell, Wall wall) {
  const std::span<const Face> faces = node.faces();
  Arena scratch;
  auto* const reaches = scratch.array<std::uint8_t>(faces.size());
  constexpr std::array sorts = {sort_interior<0>, sort_interior<1>, sort_interior<2>};
  std::array<Box, 2> bounds = sorts[wall.axis](faces.first(node.interior), wall.value, reaches);

  const Vertex corner = Vertex::exact(wall.above(cell).low);
  const int u = next_axis(wall.axis), v = last_axis(wall.axis);
  int high_winding = node.winding;
  for (std::size_t i = node.interior; i < faces.size(); ++i) {
    fetch_fragment_ahead(faces, i);
    const Box box = faces[i].box();
    reaches[i] = reach_of(faces[i], box, cell, wall);
    bounds[(reaches[i] & 1) ^ 1].include(box);
    bounds[reaches[i] >> 1].include(box);
    if (std::max(box.low[u] - cell.low[u], box.low[v] - cell.low[v]) <= 0) {
      high_winding += crossing(faces[i], box, cell.low[wall.axis], corner, wall.axis);
    }
  }

  std::size_t low_capacity = 1, high_capacity = 1;  // One spare, for writes without a branch.
  for (std::size_t i = 0; i < faces.size(); ++i) {
    low_capacity += reaches[i] & 1;
    high_capacity += reaches[i] >> 1;
  }
  PendingList low(low_capacity), high(high_capacity);
  Face *const lows = low.data(), *const highs = high.data();
  auto* const across = scratch.array<Face>(low_capacity + high_capacity - faces.size());
  Face *next_low = lows, *next_high = highs, *next_across = across;
  for (std::size_t i = 0; i < node.interior; ++i) {
    const Face face = faces[i];
    const std::uint8_t reach = reaches[i];
    *next_low = *next_high = *next_across = face;
    next_low += reach == reaches_low ? 1 : 0;
    next_high += reach == reaches_high ? 1 : 0;
    next_across += reach == reaches_both ? 1 : 0;
  }
  const auto length = [](const Face* begin, const Face* end) {
    return static_cast<std::size_t>(end - begin);
  };
  const std::size_t low_interior = length(lows, next_low), high_interior = length(highs, next_high);
  const auto append = [&](Face face, std::uint8_t reach) {
    *next_low = *next_high = face;
    next_low += reach & 1;
    next_high += reach >> 1;
  };
  for (const Face face : std::span(across, next_across)) {
    const bool certain = face.triangle().source().error() == 0;
    append(face, certain ? reaches_both : reach_of(face, face.box(), cell, wall));
  }
  for (std::size_t i = node.interior; i < faces.size(); ++i) append(faces[i], reaches[i]);

  const Source* const source = node.sole_source();
  return {std::move(low).finish({length(lows, next_low), low_interior, node.winding,
                                 bounds[0].clipped_to(wall.below(node.bounds)), source}),
          std::move(high).finish({length(highs, next_high), high_interior, high_winding,
                                  bounds[1].clipped_to(wall.above(node.bounds)), source})};
}

}  // namespace cleave
