#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "cleave/context.hpp"

namespace cleave::io {

// The bytes being parsed, the name that errors give them, and the caller who waits.
class Source {
 public:
  Source(std::string_view bytes, std::string name, const Context& context)
      : bytes_(bytes), name_(std::move(name)), context_(context), checkpoint_(bytes.data()) {}

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Context& context() const { return context_; }

  // Now and then, reports that parsing has come to `position`, and throws if it was cancelled.
  void reached(const char* position) {
    constexpr std::ptrdiff_t interval = 1 << 20;
    if (position - checkpoint_ > interval) report(position);
  }

  // Refuses a header that promises more `items` than the bytes from `position` on could hold.
  void check_room(const char* position, std::uint64_t count, std::size_t least_bytes_each,
                  const std::string& items) const;

  // These throw ErrorCode::malformed_file.
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_at_line(const char* position, const std::string& cause) const;
  [[noreturn]] void fail_at_byte(const char* position, const std::string& cause) const;

 private:
  void report(const char* position);

  std::string_view bytes_;
  std::string name_;
  const Context& context_;
  const char* checkpoint_;
};

}  // namespace cleave::io
