#include "csg/arguments.hpp"

#include <algorithm>

#include "failure.hpp"

namespace cleave::io::csg {
namespace {

std::string_view take_word(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(std::min(words.size(), word.size() + 1));
  return word;
}

bool has_word(std::string_view words, std::string_view word) {
  while (!words.empty()) {
    if (take_word(words) == word) return true;
  }
  return false;
}

}  // namespace

std::string describe(const Document& document, const Statement& statement,
                     const std::string& remark) {
  if (statement.line == 0) return document.name + ": " + remark;
  return document.name + ":" + std::to_string(statement.line) + ": " + std::string(statement.name) +
         ": " + remark;
}

Arguments::Arguments(const Document& document, const Statement& statement,
                     std::string_view parameters)
    : document_(document), statement_(statement) {
  std::string_view by_position = parameters;
  named_.reserve(std::min(statement.argument_count, 16U));
  for (Argument argument :
       std::span(document.arguments).subspan(statement.first_argument, statement.argument_count)) {
    if (argument.name.empty()) argument.name = take_word(by_position);
    if (argument.name.empty()) refuse("there are too many arguments");
    if (!has_word(parameters, argument.name)) {
      refuse("the argument " + excerpt(argument.name) + " is not supported");
    }
    if (std::ranges::count(named_, argument.name, &Argument::name) != 0) {
      refuse(excerpt(argument.name) + " is given twice");
    }
    named_.push_back(argument);
  }
}

const Value* Arguments::find(std::string_view name) const {
  const auto argument = std::ranges::find(named_, name, &Argument::name);
  if (argument == named_.end()) return nullptr;
  const Value& value = document_.values[argument->value];
  return value.kind == Value::Kind::undefined ? nullptr : &value;
}

double Arguments::number_of(const Value& value, std::string_view name, const char* shape) const {
  if (value.kind != Value::Kind::number && value.kind != Value::Kind::truth) {
    refuse(excerpt(name) + " must be " + shape);
  }
  return value.number;
}

double Arguments::number(std::string_view name, double otherwise) const {
  const Value* value = find(name);
  return value != nullptr ? number_of(*value, name, "a number, true or false") : otherwise;
}

std::string Arguments::text(std::string_view name) const {
  const Value* value = find(name);
  if (value == nullptr || value->kind != Value::Kind::string) {
    refuse(excerpt(name) + " must be a string");
  }
  return document_.strings[static_cast<std::size_t>(value->number)];
}

Vec3 Arguments::vector(std::string_view name, const Vec3& otherwise) const {
  constexpr const char* shape = "a number or a list of up to three";
  const Value* value = find(name);
  if (value == nullptr) return otherwise;
  if (value->kind != Value::Kind::list) {
    const double all = number_of(*value, name, shape);
    return {all, all, all};
  }
  if (value->extent > 4) refuse(excerpt(name) + " must be " + shape);
  const auto item = [&](std::uint32_t place, double lacking) {
    return place < value->extent ? number_of(value[place], name, shape) : lacking;
  };
  return {item(1, otherwise.x), item(2, otherwise.y), item(3, otherwise.z)};
}

Arguments::Table Arguments::table(std::string_view name) const {
  constexpr const char* shape = "a list of lists of numbers";
  const auto require_list = [&](const Value& value) {
    if (value.kind != Value::Kind::list) refuse(excerpt(name) + " must be " + shape);
  };
  Table table;
  const Value* rows = find(name);
  if (rows == nullptr) return table;
  require_list(*rows);
  table.numbers.reserve(rows->extent);
  rows->for_each([&](const Value& row) {
    require_list(row);
    row.for_each([&](const Value& item) { table.numbers.push_back(number_of(item, name, shape)); });
    table.ends.push_back(table.numbers.size());
  });
  return table;
}

void Arguments::refuse(const std::string& cause, ErrorCode code) const {
  throw Error(code, describe(document_, statement_, cause), {document_.name, statement_.line});
}

}  // namespace cleave::io::csg
