// Welding: a growing hash table of points.
//
// A large table waits on memory, so each slot keeps some of its point's hash in the bits that the
// index leaves free. A probe then reads no point but the one that it is looking for.
#pragma once

#include <span>

#include "cleave/error.hpp"
#include "geometry/point.hpp"

namespace cleave {

inline std::uint64_t hash_of(const Vec3& v) { return hash_of(to_point(v)); }

// `Points` is a vector of Point or of Vec3.
template <class Points>
class PointTable {
 public:
  using Value = typename Points::value_type;

  explicit PointTable(std::size_t expected) {
    points_.reserve(expected);
    rebuild(std::clamp(static_cast<int>(std::bit_width(expected + expected / 2)), 2, 32));
  }

  std::uint32_t add(const Value& point) {
    const std::uint32_t found = intern(point, static_cast<std::uint32_t>(points_.size()));
    if (found < points_.size()) return found;
    points_.push_back(point);
    if (points_.size() >= slots_.size() / 4 * 3) rebuild(bits_ + 1);
    return found;
  }

  Points take() && { return std::move(points_); }

 private:
  // A slot is 0 if empty. Otherwise its low bits_ bits are an index plus one.
  std::uint32_t intern(const Value& point, std::uint32_t index) {
    const std::uint64_t hash = hash_of(point) >> 32 << bits_;
    const auto mask = static_cast<std::uint32_t>(slots_.size() - 1);
    const auto tag = static_cast<std::uint32_t>(hash);
    for (auto at = static_cast<std::uint32_t>(hash >> 32);; at = (at + 1) & mask) {
      if (slots_[at] == 0) {
        slots_[at] = tag | (index + 1);
        return index;
      }
      const std::uint32_t stored = slots_[at] ^ tag;
      if (stored <= mask && points_[stored - 1] == point) return stored - 1;
    }
  }

  void rebuild(int bits) {
    if (bits > 32) throw Error(ErrorCode::limit_exceeded, "the mesh has too many vertices");
    bits_ = bits;
    slots_.assign(std::size_t{1} << bits, 0);
    for (std::uint32_t i = 0; i < points_.size(); ++i) intern(points_[i], i);
  }

  Points points_;
  Vector<std::uint32_t> slots_;
  int bits_ = 0;
};

// Returns the distinct points among the `count` that `triangles` use, in their order, and renumbers
// the triangles to match. `point_at(i)` gives a point, and `checkpoint()` is called now and then.
template <class Points, class PointAt, class Checkpoint>
Points weld_corners(std::size_t count, const PointAt& point_at, std::span<Triangle> triangles,
                    const Checkpoint& checkpoint) {
  Vector<std::uint32_t> numbers(count, 0);
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) numbers[corner] = 1;
  }
  PointTable<Points> table(count);
  bool renumbered = false;
  for (std::size_t i = 0; i < count; ++i) {
    if (i % 65536 == 0) checkpoint();
    if (numbers[i] == 0) continue;
    numbers[i] = table.add(point_at(i));
    renumbered |= numbers[i] != i;
  }
  if (renumbered) {
    for (Triangle& triangle : triangles) {
      for (std::uint32_t& corner : triangle) corner = numbers[corner];
    }
  }
  return std::move(table).take();
}

}  // namespace cleave
