// Writing STL, with the normals that the corners imply.
#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <span>

#include "failure.hpp"
#include "formats.hpp"
#include "stl_facets.hpp"

namespace cleave::io {
namespace {

// Scaled so that its largest coordinate is 1, which keeps products within range.
Vec3 scaled(const Vec3& v) {
  const double largest = std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
  return {v.x / largest, v.y / largest, v.z / largest};
}

// The unit normal, or zero for a triangle without one.
std::array<float, 3> normal_of(const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3 u = scaled({b.x - a.x, b.y - a.y, b.z - a.z});
  const Vec3 v = scaled({c.x - a.x, c.y - a.y, c.z - a.z});
  const Vec3 n{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
  const double length = std::sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
  if (!(length > 0)) return {};
  // Adding zero turns -0 into 0.
  const auto unit = [&](double x) { return static_cast<float>(x / length) + 0.0F; };
  return {unit(n.x), unit(n.y), unit(n.z)};
}

// A vertex is written about six times, and finding its digits takes most of the time.
class VertexTexts {
 public:
  explicit VertexTexts(std::span<const Vec3> vertices)
      : vertices_(vertices),
        recent_(std::bit_ceil(std::min<std::size_t>(vertices.size(), 1 << 17))) {}

  // Valid until the next call.
  std::string_view of(std::uint32_t vertex) {
    Entry& entry = recent_[vertex & (recent_.size() - 1)];
    char* const text = entry.text.data();
    if (entry.size == 0 || entry.vertex != vertex) {
      entry.vertex = vertex;
      entry.size = static_cast<std::uint8_t>(Block::put_text(text, vertices_[vertex]) - text);
    }
    return {text, entry.size};
  }

 private:
  struct Entry {
    std::uint32_t vertex;
    std::uint8_t size;
    std::array<char, Block::longest_point> text;
  };

  std::span<const Vec3> vertices_;
  std::vector<Entry> recent_;
};

void check_float_range(const Mesh& mesh, const Sink& sink) {
  for (const Vec3& v : mesh.vertices) {
    if (std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}) >
        std::numeric_limits<float>::max()) {
      fail(ErrorCode::limit_exceeded, sink.name(),
           "a coordinate is too large for the floats of binary STL; write ASCII STL or OFF");
    }
  }
}

}  // namespace

void write_binary_stl(const Mesh& mesh, Sink& sink) {
  check_float_range(mesh, sink);
  std::string title = "Binary STL from cleave";
  title.resize(stl_title_size);
  sink.expect_items(mesh.triangles.size());
  sink.next().text(title);
  sink.next().binary(static_cast<std::uint32_t>(mesh.triangles.size()));
  const auto f = [](double x) { return static_cast<float>(x); };
  sink.list(mesh.triangles.size(), [&](Block& out, std::size_t face) {
    const auto& [i, j, k] = mesh.triangles[face];
    const Vec3 &a = mesh.vertices[i], &b = mesh.vertices[j], &c = mesh.vertices[k];
    const auto [x, y, z] = normal_of(a, b, c);
    out.binary(x, y, z, f(a.x), f(a.y), f(a.z), f(b.x), f(b.y), f(b.z), f(c.x), f(c.y), f(c.z),
               std::uint16_t{0});
  });
}

void write_ascii_stl(const Mesh& mesh, Sink& sink) {
  tbb::enumerable_thread_specific<VertexTexts> each_threads_texts(std::span(mesh.vertices));
  sink.expect_items(mesh.triangles.size());
  sink.next().text("solid cleave\n");
  sink.list(mesh.triangles.size(), [&](Block& out, std::size_t face) {
    VertexTexts& texts = each_threads_texts.local();
    const auto& [i, j, k] = mesh.triangles[face];
    const auto [x, y, z] = normal_of(mesh.vertices[i], mesh.vertices[j], mesh.vertices[k]);
    out.text("  facet normal ", x, " ", y, " ", z, "\n    outer loop\n      vertex ", texts.of(i));
    out.text("\n      vertex ", texts.of(j));
    out.text("\n      vertex ", texts.of(k), "\n    endloop\n  endfacet\n");
  });
  sink.next().text("endsolid cleave\n");
}

}  // namespace cleave::io
