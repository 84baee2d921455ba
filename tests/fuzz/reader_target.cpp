#include <algorithm>
#include <sstream>

#include "fuzz/targets.hpp"

namespace cleave::fuzz {
namespace {

bool same_triangles(const Mesh& a, const Mesh& b) {
  return std::ranges::equal(a.triangles, b.triangles, [&](const Triangle& s, const Triangle& t) {
    return std::ranges::equal(s, t, [&](auto i, auto j) { return a.vertices[i] == b.vertices[j]; });
  });
}

}  // namespace

bool check_reader(Format format, std::string_view bytes) {
  const ReadOptions options{.format = format, .name = "fuzzed"};
  Mesh mesh;
  try {
    mesh = parse_mesh(bytes, options);
  } catch (const Error& error) {
    require(error.code() == ErrorCode::malformed_file, "a small file can only be malformed");
    require(std::string_view(error.what()).starts_with("fuzzed:"), "an error names the file");
    return false;
  }
  // The writer throws for a bad index or coordinate.
  std::ostringstream text;
  write_mesh(text, mesh, {.format = format, .ascii = true});
  require(same_triangles(mesh, parse_mesh(text.str(), options)), "text reads back the same");
  return true;
}

}  // namespace cleave::fuzz
