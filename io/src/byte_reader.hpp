#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>

#include "byte_order.hpp"
#include "cleave/mesh.hpp"
#include "source.hpp"

namespace cleave::io {

// The numbers of every binary format. Reading past the end is an error.
class ByteReader {
 public:
  ByteReader(Source& source, const char* start, std::endian order)
      : source_(source),
        position_(start),
        end_(source.bytes().data() + source.bytes().size()),
        order_(order) {}

  [[nodiscard]] const char* position() const { return position_; }
  [[nodiscard]] std::string_view rest() const { return {position_, end_}; }

  // Call once a record, for progress and cancellation.
  void begin_record() { source_.reached(position_); }

  void skip(std::uint64_t size) {
    if (size > static_cast<std::uint64_t>(end_ - position_)) fail("the file is cut short");
    position_ += size;
  }

  template <class Number>
  Number take() {
    skip(sizeof(Number));
    return load<Number>(position_ - sizeof(Number), order_);
  }

  // Returns `value`, which was just taken, unless it is NaN or infinite.
  [[nodiscard]] double finite(double value) const {
    if (!std::isfinite(value)) fail("a coordinate is NaN or infinite");
    return value;
  }

  Vec3 float_point() {
    return {finite(take<float>()), finite(take<float>()), finite(take<float>())};
  }

  [[noreturn]] void fail(const std::string& cause) const { source_.fail_at_byte(position_, cause); }

 private:
  Source& source_;
  const char* position_;
  const char* end_;
  std::endian order_;
};

}  // namespace cleave::io
