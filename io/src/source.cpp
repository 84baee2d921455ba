#include "source.hpp"

#include "failure.hpp"

namespace cleave::io {

void Source::check_room(const char* position, std::uint64_t count, std::size_t least_bytes_each,
                        const std::string& items) const {
  const std::size_t left = bytes_.size() - (position - bytes_.data());
  if (count <= left / least_bytes_each) return;
  fail("the file is cut short: its header promises " + std::to_string(count) + " " + items +
       ", but there is room for only " + std::to_string(left / least_bytes_each));
}

void Source::fail(const std::string& cause) const {
  io::fail(ErrorCode::malformed_file, name_, cause);
}

// Lines are counted only here, so that a good file does not pay for it.
void Source::fail_at_line(const char* position, const std::string& cause) const {
  std::uint64_t line = 1;
  char previous = 0;
  for (const char c : bytes_.substr(0, position - bytes_.data())) {
    if (c == '\r' || (c == '\n' && previous != '\r')) ++line;
    previous = c;
  }
  io::fail(ErrorCode::malformed_file, name_, cause, line);
}

void Source::fail_at_byte(const char* position, const std::string& cause) const {
  fail("at byte " + std::to_string(position - bytes_.data()) + ": " + cause);
}

void Source::report(const char* position) {
  checkpoint_ = position;
  checkpoint(context_, name_, position - bytes_.data(), bytes_.size());
}

}  // namespace cleave::io
