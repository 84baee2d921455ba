// Geomview's Object File Format. Vertex colours, normals and texture coordinates are passed over.
#include <algorithm>
#include <utility>

#include "byte_reader.hpp"
#include "face_list.hpp"
#include "formats.hpp"
#include "tokenizer.hpp"

namespace cleave::io {
namespace {

// Takes "[ST][C][N]OFF", which is optional and may touch the first count. Returns how many numbers
// follow each vertex's coordinates in a binary file.
std::size_t take_keyword(Tokenizer& text) {
  if (!text.next_word()) text.fail_expecting("'OFF'");
  const char* const start = text.position();
  std::size_t extras = 0;
  if (text.take("st")) extras += 2;
  const bool normals_first = text.take("nc");
  if (normals_first || text.take("c")) extras += 4;
  if (normals_first || text.take("n")) extras += 3;
  if (text.take("4off") || text.take("4noff")) text.fail("four-dimensional OFF is not read");
  if (!text.take("off") && !is_digit(*start)) text.fail_expecting("'OFF'", start);
  return extras;
}

std::vector<Vec3> room_for_vertices(const Source& source, std::uint64_t count) {
  check_mesh_size(source.name(), count, 0);
  std::vector<Vec3> vertices;
  vertices.reserve(count);
  return vertices;
}

Mesh read_binary(Source& source, const char* start, std::size_t extras) {
  constexpr std::uint64_t word = 4;
  ByteReader reader(source, start, std::endian::big);
  const auto vertex_count = reader.take<std::uint32_t>();
  const auto face_count = reader.take<std::uint32_t>();
  reader.skip(word);
  source.check_room(reader.position(), vertex_count, (3 + extras) * word, "vertices");

  std::vector<Vec3> vertices = room_for_vertices(source, vertex_count);
  while (vertices.size() < vertex_count) {
    reader.begin_record();
    vertices.push_back(reader.float_point());
    reader.skip(extras * word);
  }
  FaceList faces(source);
  for (std::uint32_t face = 0; face < face_count; ++face) {
    reader.begin_record();
    for (auto left = reader.take<std::uint32_t>(); left > 0; --left) {
      faces.add_corner(checked_index(reader.take<std::int32_t>(), vertex_count, reader));
    }
    const std::uint64_t first = faces.triangle_count();
    faces.end_face();
    const auto count = reader.take<std::uint32_t>();
    if (count != 3 && count != 4) {
      reader.skip(count * word);
      continue;
    }
    std::array<double, 4> channels = {0, 0, 0, 255};
    for (std::uint32_t k = 0; k < count; ++k) channels[k] = 255.0 * reader.take<float>();
    faces.colour_from(first, channels);
  }
  return std::move(faces).finish(std::move(vertices));
}

// Three or four numbers: integers up to 255, or fractions of 1. Anything else is passed over.
void read_colour(Tokenizer& text, std::uint64_t first, FaceList& faces) {
  std::array<double, 4> channels = {};
  std::size_t count = 0;
  bool fractions = false;
  for (; count < channels.size() && text.has_word(); ++count) {
    const std::string_view word = text.word();
    const char* const end = word.data() + word.size();
    if (scan_number(word.data(), end, channels[count]) != end) return;
    fractions = fractions || !std::ranges::all_of(word, is_digit);
  }
  if (count < 3) return;
  if (fractions && std::ranges::max(channels) <= 1) {
    for (double& channel : channels) channel *= 255;
  }
  if (count == 3) channels[3] = 255;
  faces.colour_from(first, channels);
}

Mesh read_text(Source& source, Tokenizer& text) {
  const std::uint64_t vertex_count = text.count("the number of vertices");
  text.next_word();
  const std::uint64_t face_count = text.count("the number of faces");
  source.check_room(text.position(), vertex_count, std::string_view("\n0 0 0").size(), "vertices");
  source.check_room(text.position(), face_count, std::string_view("\n0").size(), "faces");

  std::vector<Vec3> vertices = room_for_vertices(source, vertex_count);
  while (vertices.size() < vertex_count) {
    text.next_line();
    vertices.push_back(text.point());
  }
  FaceList faces(source);
  faces.reserve(face_count);
  for (std::uint64_t face = 0; face < face_count; ++face) {
    text.next_line();
    for (std::uint64_t left = text.count("a face's number of corners"); left > 0; --left) {
      faces.add_corner(checked_index(text.integer("a vertex index"), vertex_count, text));
    }
    const std::uint64_t first = faces.triangle_count();
    faces.end_face();
    if (text.has_word()) read_colour(text, first, faces);
  }
  // Some programs list the edges last, with fewer numbers on a line than a face has.
  text.refuse_further_records(4);
  return std::move(faces).finish(std::move(vertices));
}

}  // namespace

Mesh read_off(Source& source) {
  Tokenizer text(source);
  const std::size_t extras = take_keyword(text);
  text.next_word();
  if (!text.take("binary")) return read_text(source, text);
  return read_binary(source, text.start_of_binary_data(), extras);
}

void write_off(const Mesh& mesh, Sink& sink) {
  sink.next().text("OFF\n", mesh.vertices.size(), " ", mesh.triangles.size(), " 0\n");
  write_off_body(mesh, {}, sink);
}

void write_off_body(const Mesh& mesh, FaceColour plain, Sink& sink) {
  sink.expect_items(mesh.vertices.size() + mesh.triangles.size());
  sink.list(mesh.vertices.size(),
            [&](Block& out, std::size_t i) { out.text(mesh.vertices[i], "\n"); });
  sink.list(mesh.triangles.size(), [&](Block& out, std::size_t i) {
    const auto& [a, b, c] = mesh.triangles[i];
    const FaceColour colour =
        mesh.colours.empty() ? FaceColour{} : colour_or(mesh.colours[i], plain);
    if (colour == FaceColour{}) {
      out.text("3 ", a, " ", b, " ", c, "\n");
    } else {
      out.text("3 ", a, " ", b, " ", c, " ", +colour[0], " ", +colour[1], " ", +colour[2], " ",
               +colour[3], "\n");
    }
  });
}

}  // namespace cleave::io
