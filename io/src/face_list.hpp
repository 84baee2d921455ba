#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cleave/io.hpp"
#include "failure.hpp"
#include "source.hpp"

namespace cleave::io {

// Collects a file's faces corner by corner, and makes the mesh once the vertices are known.
class FaceList {
 public:
  explicit FaceList(const Source& source) : source_(source) {}

  // `faces` must have been checked against the file's size.
  void reserve(std::uint64_t faces);

  void add_corner(std::uint32_t vertex) { corners_.push_back(vertex); }

  // The corners added since the last face ended.
  [[nodiscard]] std::size_t open_corners() const { return corners_.size() - face_start_; }

  // Ends a face. One with fewer than three corners has no area, and is dropped.
  void end_face() {
    if (corners_.size() != 3 || face_start_ != 0) return end_polygon();
    triangles_.push_back({corners_[0], corners_[1], corners_[2]});
    corners_.clear();
    count_triangles(1);
  }

  [[nodiscard]] std::uint64_t triangle_count() const { return triangle_count_; }

  // Colours the triangles from `first` on. Channels run from 0 to 255.
  void colour_from(std::uint64_t first, const std::array<double, 4>& channels);

  // Every corner must be an index into `vertices`. Vertices without any face are refused.
  [[nodiscard]] Mesh finish(std::vector<Vec3> vertices) &&;

 private:
  void end_polygon();

  void count_triangles(std::uint64_t more) {
    triangle_count_ += more;
    if (triangle_count_ > max_file_triangles) check_mesh_size(source_.name(), 0, triangle_count_);
  }

  const Source& source_;
  std::vector<Triangle> triangles_;
  std::vector<FaceColour> colours_;  // Up to the last triangle that has one.
  std::uint64_t triangle_count_ = 0;

  // From the first polygon on, all faces wait here for the vertices, so that they keep their order.
  std::vector<std::uint32_t> corners_;
  std::vector<std::uint32_t> face_sizes_;
  std::size_t face_start_ = 0;
};

// Returns `index`, counted from 0, or has `reader` fail where it stands if there is no such vertex.
template <class Reader>
std::uint32_t checked_index(std::int64_t index, std::uint64_t vertices, const Reader& reader) {
  if (static_cast<std::uint64_t>(index) >= vertices) {
    reader.fail("vertex index " + std::to_string(index) + " is out of range: there are " +
                std::to_string(vertices) + " vertices, counted from 0");
  }
  return static_cast<std::uint32_t>(index);
}

}  // namespace cleave::io
