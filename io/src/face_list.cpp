#include "face_list.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "cleave/polygon.hpp"

namespace cleave::io {

void FaceList::reserve(std::uint64_t faces) {
  check_mesh_size(source_.name(), 0, faces);
  triangles_.reserve(faces);
}

void FaceList::end_polygon() {
  const std::size_t size = open_corners();
  if (size < 3) return corners_.resize(face_start_);
  count_triangles(size - 2);
  face_sizes_.push_back(static_cast<std::uint32_t>(size));
  face_start_ = corners_.size();
}

void FaceList::colour_from(std::uint64_t first, const std::array<double, 4>& channels) {
  FaceColour colour;
  for (std::size_t k = 0; k < colour.size(); ++k) {
    colour[k] =
        channels[k] > 0 ? static_cast<std::uint8_t>(std::lround(std::min(channels[k], 255.0))) : 0;
  }
  colours_.resize(first);
  colours_.resize(triangle_count_, colour);
}

Mesh FaceList::finish(std::vector<Vec3> vertices) && {
  check_mesh_size(source_.name(), vertices.size(), triangle_count_);
  if (triangle_count_ == 0 && !vertices.empty()) {
    source_.fail("the file has vertices but no faces: it is a point cloud, or is cut short");
  }
  triangles_.reserve(triangle_count_);
  std::span<const std::uint32_t> rest = corners_;
  for (const std::uint32_t size : face_sizes_) {
    throw_if_cancelled(source_.context(), source_.name());
    if (size == 3) {
      triangles_.push_back({rest[0], rest[1], rest[2]});
    } else {
      triangulate_polygon(vertices, rest.first(size), triangles_);
    }
    rest = rest.subspan(size);
  }
  if (!colours_.empty()) colours_.resize(triangles_.size());
  return {std::move(vertices), std::move(triangles_), {}, std::move(colours_)};
}

}  // namespace cleave::io
