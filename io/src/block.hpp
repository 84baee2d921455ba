#pragma once

#include <charconv>
#include <cstddef>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <vector>

#include "byte_order.hpp"
#include "cleave/mesh.hpp"

namespace cleave::io {

// A stretch of a file that is being written, to which records are appended.
class Block {
 public:
  // Appends a record of at most `longest_record` bytes. Numbers get the shortest digits that read
  // back the same, and a point's coordinates are separated by spaces.
  template <class... Parts>
  void text(const Parts&... parts) {
    char* out = begin_record();
    ((out = put_text(out, parts)), ...);
    size_ = out - buffer_.data();
  }

  // Appends a record of little-endian numbers.
  template <class... Numbers>
  void binary(Numbers... numbers) {
    char* out = begin_record();
    ((store_little_endian(numbers, out), out += sizeof(numbers)), ...);
    size_ = out - buffer_.data();
  }

  [[nodiscard]] std::string_view bytes() const { return {buffer_.data(), size_}; }
  void clear() { size_ = 0; }

  // What text() writes for a point: at most `longest_point` bytes. Returns their end.
  static constexpr std::size_t longest_point = 3 * 24 + 2;
  static char* put_text(char* out, const Vec3& point) {
    out = put_text(put_text(out, point.x), " ");
    out = put_text(put_text(out, point.y), " ");
    return put_text(out, point.z);
  }

 private:
  static constexpr std::size_t longest_record = 1 << 10;
  static constexpr std::size_t longest_number = 24;  // As in -2.2250738585072014e-308.

  char* begin_record() {
    if (buffer_.size() - size_ < longest_record) buffer_.resize(2 * (size_ + longest_record));
    return buffer_.data() + size_;
  }

  static char* put_text(char* out, std::string_view text) {
    std::memcpy(out, text.data(), text.size());
    return out + text.size();
  }

  template <class Number>
    requires std::is_arithmetic_v<Number>
  static char* put_text(char* out, Number number) {
    return std::to_chars(out, out + longest_number, number).ptr;
  }

  std::vector<char> buffer_;
  std::size_t size_ = 0;
};

}  // namespace cleave::io
