// The text of a .csg file as a tree of statements. What they mean is left to nodes.cpp.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/context.hpp"

namespace cleave::io::csg {

// Values lie in one array, each list followed by its items.
struct Value {
  enum class Kind : std::uint8_t { undefined, number, truth, string, list };

  Kind kind = Kind::undefined;
  std::uint32_t extent = 1;  // The places that it and its items take.
  double number = 0;         // 0 or 1 for a truth; for a string, its index in Document::strings.

  // Calls visit(item) for each item of a list.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Value* item = this + 1; item != this + extent; item += item->extent) visit(*item);
  }
};

struct Argument {
  std::string_view name;  // Empty if it is given by position.
  std::uint32_t value;
};

// Statements lie in one array too, each followed by its children.
struct Statement {
  std::string_view name;
  std::string_view argument_text = {};
  std::uint32_t first_argument = 0, argument_count = 0;
  std::uint32_t line = 0;
  std::uint32_t extent = 1;
  bool left_out = false;  // Marked % or *.
};

// It borrows the text.
struct Document {
  std::string name;
  std::vector<Statement> statements;  // The first is a group of the whole file.
  std::vector<Argument> arguments;
  std::vector<Value> values;
  std::vector<std::string> strings;
  std::uint32_t root = 0;  // The first statement that is marked !, or else the whole file.
};

// Throws ErrorCode::malformed_file or limit_exceeded, with the line and the column.
Document parse_document(std::string_view text, const std::string& name, const Context& context);

}  // namespace cleave::io::csg
