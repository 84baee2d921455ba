#pragma once

#include "cleave/error.hpp"
#include "csg/syntax.hpp"

namespace cleave::io::csg {

// "file:line: node: remark"
std::string describe(const Document& document, const Statement& statement,
                     const std::string& remark);

// One statement's arguments, read by name. One that is absent or undef has its default; one of the
// wrong type is an error.
class Arguments {
 public:
  // `parameters` lists the names that the node takes, in order and between spaces. Any other
  // throws.
  Arguments(const Document& document, const Statement& statement, std::string_view parameters);

  [[nodiscard]] const Value* find(std::string_view name) const;

  [[nodiscard]] double number(std::string_view name, double otherwise) const;
  [[nodiscard]] bool flag(std::string_view name) const { return number(name, 0) != 0; }
  [[nodiscard]] std::string text(std::string_view name) const;

  // A single number stands for all three. What a short list lacks comes from `otherwise`.
  [[nodiscard]] Vec3 vector(std::string_view name, const Vec3& otherwise) const;

  // A list of lists of numbers, joined: row i is from ends[i - 1] to ends[i].
  struct Table {
    std::vector<double> numbers;
    std::vector<std::size_t> ends;

    [[nodiscard]] std::span<const double> row(std::size_t index) const {
      const std::size_t start = index == 0 ? 0 : ends[index - 1];
      return std::span(numbers).subspan(start, ends[index] - start);
    }
  };
  [[nodiscard]] Table table(std::string_view name) const;

  [[noreturn]] void refuse(const std::string& cause,
                           ErrorCode code = ErrorCode::malformed_file) const;

 private:
  [[nodiscard]] double number_of(const Value& value, std::string_view name,
                                 const char* shape) const;

  const Document& document_;
  const Statement& statement_;
  std::vector<Argument> named_;
};

}  // namespace cleave::io::csg
