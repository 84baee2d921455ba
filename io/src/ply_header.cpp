#include "ply_header.hpp"

#include <algorithm>
#include <array>

namespace cleave::io::ply {
namespace {

struct TypeName {
  std::string_view classic, sized;
  Type type;
};

constexpr std::array<TypeName, 10> type_names{{
    {"char", "int8", Type::int8},
    {"uchar", "uint8", Type::uint8},
    {"short", "int16", Type::int16},
    {"ushort", "uint16", Type::uint16},
    {"int", "int32", Type::int32},
    {"uint", "uint32", Type::uint32},
    {"int64", "int64", Type::int64},
    {"uint64", "uint64", Type::uint64},
    {"float", "float32", Type::float32},
    {"double", "float64", Type::float64},
}};

Type read_type(Tokenizer& text) {
  const char* const start = text.position();
  const std::string_view word = text.word();
  for (const auto& [classic, sized, type] : type_names) {
    if (matches(word, classic) || matches(word, sized)) return type;
  }
  text.fail_expecting("a type such as 'float'", start);
}

std::optional<std::endian> read_encoding(Tokenizer& text) {
  text.has_word();
  if (text.take("binary_little_endian")) return std::endian::little;
  if (text.take("binary_big_endian")) return std::endian::big;
  if (!text.take("ascii")) {
    text.fail_expecting("'ascii', 'binary_little_endian' or 'binary_big_endian'");
  }
  return std::nullopt;
}

Role role_of(const Element& element, std::string_view name, bool is_list) {
  if (element.is_vertex() && !is_list) {
    if (matches(name, "x")) return Role::x;
    if (matches(name, "y")) return Role::y;
    if (matches(name, "z")) return Role::z;
  }
  if (is_list && (matches(name, "vertex_indices") || matches(name, "vertex_index"))) {
    if (matches(element.name, "face")) return Role::polygon;
    if (matches(element.name, "tristrips")) return Role::strips;
  }
  if (matches(element.name, "face") && !is_list) {
    if (matches(name, "red")) return Role::red;
    if (matches(name, "green")) return Role::green;
    if (matches(name, "blue")) return Role::blue;
    if (matches(name, "alpha")) return Role::alpha;
  }
  return Role::unused;
}

void read_property(Tokenizer& text, Element& element) {
  Property property;
  if (text.has_word() && text.take("list")) property.length_type = read_type(text);
  property.type = read_type(text);
  property.role = role_of(element, text.word(), property.length_type.has_value());
  if (property.role != Role::unused && element.has(property.role)) {
    text.fail("the property is declared twice");
  }
  element.properties.push_back(property);
}

void read_element(Tokenizer& text, Header& header) {
  Element element{.name = text.word(), .count = text.count("the element's count")};
  if (element.is_vertex()) {
    if (std::ranges::any_of(header.elements, &Element::is_vertex)) {
      text.fail("the vertices are declared twice");
    }
    header.vertex_count = element.count;
  }
  header.elements.push_back(element);
}

void check_complete(const Element& element, const Tokenizer& text) {
  if (element.count == 0) return;
  if (element.is_vertex() &&
      !(element.has(Role::x) && element.has(Role::y) && element.has(Role::z))) {
    text.fail("the header gives the vertices no x, y and z");
  }
  if (matches(element.name, "face") && !element.has(Role::polygon)) {
    text.fail("the header gives the faces no list of vertex_indices");
  }
}

}  // namespace

bool Element::has(Role role) const {
  return std::ranges::contains(properties, role, &Property::role);
}

Header read_header(Tokenizer& text) {
  if (!text.next_word() || !text.take("ply")) text.fail_expecting("'ply'");
  Header header;
  bool has_format = false;
  // Other lines are comments, which not every program marks as such.
  while (text.next_line()) {
    const std::string_view keyword = text.word();
    if (matches(keyword, "format")) {
      header.byte_order = read_encoding(text);
      has_format = true;
    } else if (matches(keyword, "element")) {
      read_element(text, header);
    } else if (matches(keyword, "property")) {
      if (header.elements.empty()) text.fail("a property comes before any element");
      read_property(text, header.elements.back());
    } else if (matches(keyword, "end_header")) {
      if (!has_format) text.fail("the header has no 'format' line");
      if (header.elements.empty()) text.fail("the header declares no element");
      for (const Element& element : header.elements) check_complete(element, text);
      return header;
    }
  }
  text.fail_expecting("'end_header'");
}

}  // namespace cleave::io::ply
