// The Stanford polygon format: the records that follow the header, as text or as bytes.
#include <array>
#include <cmath>
#include <utility>

#include "byte_reader.hpp"
#include "face_list.hpp"
#include "formats.hpp"
#include "ply_header.hpp"

namespace cleave::io {
namespace {

using ply::Role;
using ply::Type;

// PLY cannot leave out one face's colour.
constexpr FaceColour plain_grey = {192, 192, 192, 255};

// One record a line. Values beyond those declared are passed over.
struct TextValues {
  Tokenizer& reader;

  static std::size_t least_size(Type /*type*/) { return 2; }
  void begin_record() { reader.next_line(); }
  double number(Type /*type*/) { return reader.coordinate(); }
  double coordinate(Type /*type*/) { return reader.coordinate(); }
  std::int64_t integer(Type /*type*/, const char* what) { return reader.integer(what); }

  void skip(Type /*type*/, std::uint64_t count) {
    for (; count > 0; --count) {
      if (reader.word().empty()) reader.fail_expecting("a declared value");
    }
  }

  void finish() { reader.refuse_further_records(3); }
};

struct BinaryValues {
  ByteReader reader;

  static std::size_t least_size(Type type) { return ply::size_of(type); }
  void begin_record() { reader.begin_record(); }
  double coordinate(Type type) { return reader.finite(number(type)); }
  void skip(Type type, std::uint64_t count) { reader.skip(count * ply::size_of(type)); }

  std::int64_t integer(Type type, const char* what) {
    const double value = number(type);
    if (!(std::abs(value) <= 0x1p53) ||
        static_cast<double>(static_cast<std::int64_t>(value)) != value) {
      reader.fail(std::string(what) + " is not an integer");
    }
    return static_cast<std::int64_t>(value);
  }

  double number(Type type) {
    return ply::with_type(
        type, [this](auto zero) { return static_cast<double>(reader.take<decltype(zero)>()); });
  }

  void finish() const {
    if (!is_text_or_padding(reader.rest())) {
      reader.fail("the file holds more than its header promises");
    }
  }
};

template <class Values>
class BodyReader {
 public:
  BodyReader(const Source& source, const ply::Header& header, const Values& values)
      : source_(source), header_(header), values_(values), faces_(source) {}

  Mesh read() && {
    for (const ply::Element& element : header_.elements) {
      if (element.properties.empty()) continue;
      make_room(element);
      const bool is_vertex = element.is_vertex();
      const bool has_colour =
          element.has(Role::red) && element.has(Role::green) && element.has(Role::blue);
      for (std::uint64_t record = 0; record < element.count; ++record) {
        values_.begin_record();
        const std::uint64_t first = faces_.triangle_count();
        for (const ply::Property& property : element.properties) read_property(property);
        if (is_vertex) vertices_.push_back({point_[0], point_[1], point_[2]});
        if (has_colour) faces_.colour_from(first, colour_);
      }
    }
    values_.finish();
    return std::move(faces_).finish(std::move(vertices_));
  }

 private:
  void make_room(const ply::Element& element) {
    std::size_t record_size = 0;
    for (const ply::Property& property : element.properties) {
      record_size += Values::least_size(property.length_type.value_or(property.type));
    }
    source_.check_room(values_.reader.position(), element.count, record_size,
                       excerpt(element.name) + " records");
    if (element.has(Role::polygon)) faces_.reserve(element.count);
    if (element.is_vertex()) {
      check_mesh_size(source_.name(), element.count, 0);
      vertices_.reserve(element.count);
    }
  }

  void read_property(const ply::Property& property) {
    const std::uint64_t length = property.length_type ? read_length(*property.length_type) : 1;
    switch (property.role) {
      case Role::polygon:
        return read_polygon(property.type, length);
      case Role::strips:
        return read_strips(property.type, length);
      case Role::unused:
        return values_.skip(property.type, length);
      case Role::red:
      case Role::green:
      case Role::blue:
      case Role::alpha:
        return read_channel(property);
      default:
        point_[static_cast<std::size_t>(property.role)] = values_.coordinate(property.type);
    }
  }

  void read_channel(const ply::Property& property) {
    const double scale = property.type >= Type::float32  ? 255
                         : property.type == Type::uint16 ? 1.0 / 257
                                                         : 1;
    colour_[static_cast<int>(property.role) - static_cast<int>(Role::red)] =
        scale * values_.number(property.type);
  }

  std::uint64_t read_length(Type type) {
    const std::int64_t length = values_.integer(type, "a list's length");
    if (length < 0) values_.reader.fail("a list's length is negative");
    return length;
  }

  std::int64_t read_index(Type type) { return values_.integer(type, "a vertex index"); }

  [[nodiscard]] std::uint32_t checked(std::int64_t index) const {
    return checked_index(index, header_.vertex_count, values_.reader);
  }

  void read_polygon(Type type, std::uint64_t length) {
    for (; length > 0; --length) faces_.add_corner(checked(read_index(type)));
    faces_.end_face();
  }

  // Each index makes a triangle with the two before it, and -1 starts a new strip.
  void read_strips(Type type, std::uint64_t length) {
    Triangle triangle{};
    for (std::uint64_t in_strip = 0; length > 0; --length) {
      const std::int64_t index = read_index(type);
      if (index == -1) {
        in_strip = 0;
        continue;
      }
      triangle[2] = checked(index);
      if (in_strip >= 2) {
        for (const std::uint32_t corner : triangle) faces_.add_corner(corner);
        faces_.end_face();
      }
      // Replacing the first and the second corner in turn keeps the orientation.
      triangle[in_strip++ % 2] = triangle[2];
    }
  }

  const Source& source_;
  const ply::Header& header_;
  Values values_;
  FaceList faces_;
  std::vector<Vec3> vertices_;
  std::array<double, 3> point_{};
  std::array<double, 4> colour_ = {0, 0, 0, 255};
};

void write_header(const Mesh& mesh, std::string_view encoding, Sink& sink) {
  sink.next().text(
      "ply\nformat ", encoding, " 1.0\ncomment PLY from cleave\nelement vertex ",
      mesh.vertices.size(),
      "\nproperty double x\nproperty double y\nproperty double z\nelement face ",
      mesh.triangles.size(), "\nproperty list uchar int vertex_indices\n",
      mesh.colours.empty()
          ? ""
          : "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n",
      "end_header\n");
}

}  // namespace

Mesh read_ply(Source& source) {
  Tokenizer text(source);
  const ply::Header header = ply::read_header(text);
  if (!header.byte_order) return BodyReader(source, header, TextValues{text}).read();
  const ByteReader bytes(source, text.start_of_binary_data(), *header.byte_order);
  return BodyReader(source, header, BinaryValues{bytes}).read();
}

void write_binary_ply(const Mesh& mesh, Sink& sink) {
  write_header(mesh, "binary_little_endian", sink);
  sink.expect_items(mesh.vertices.size() + mesh.triangles.size());
  sink.list(mesh.vertices.size(), [&](Block& out, std::size_t i) {
    const auto& [x, y, z] = mesh.vertices[i];
    out.binary(x, y, z);
  });
  sink.list(mesh.triangles.size(), [&](Block& out, std::size_t i) {
    const auto& [a, b, c] = mesh.triangles[i];
    if (mesh.colours.empty()) {
      out.binary(std::uint8_t{3}, a, b, c);
    } else {
      const auto [red, green, blue, alpha] = colour_or(mesh.colours[i], plain_grey);
      out.binary(std::uint8_t{3}, a, b, c, red, green, blue, alpha);
    }
  });
}

void write_ascii_ply(const Mesh& mesh, Sink& sink) {
  write_header(mesh, "ascii", sink);
  write_off_body(mesh, plain_grey, sink);
}

}  // namespace cleave::io
