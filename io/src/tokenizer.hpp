// The words and numbers of every text format.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "ascii.hpp"
#include "cleave/mesh.hpp"
#include "number.hpp"
#include "source.hpp"

namespace cleave::io {

// `bytes` without a UTF-8 byte order mark, and without the padding that may follow text.
[[nodiscard]] std::string_view text_of(std::string_view bytes);

// Whether what follows a binary file's data cannot be more of it.
[[nodiscard]] bool is_text_or_padding(std::string_view tail);

// Lines end in LF, CR or both. '#' starts a comment, and a backslash at the end of a line joins it
// to the next. Only next_word(), skip_line() and next_line() leave the current line.
class Tokenizer {
 public:
  explicit Tokenizer(Source& source);

  [[nodiscard]] const char* position() const { return position_; }

  // Moves to the next word, on this line or a later one. Returns false at the end of the text.
  bool next_word() {
    while (position_ != end_ && is_space(*position_)) ++position_;
    source_.reached(position_);
    if (position_ == end_) return false;
    return (*position_ != '#' && *position_ != '\\') || next_word_after_comments();
  }

  // Moves to the line break, whatever comes before it.
  void skip_line() {
    while (position_ != end_ && !is_line_break(*position_)) ++position_;
  }

  // Moves to the first word of a later line. Returns false at the end of the text.
  bool next_line() {
    skip_line();
    return next_word();
  }

  // Where the bytes begin that follow this line, the last of a header.
  const char* start_of_binary_data();

  // Refuses a later line that begins with this many numbers, as a record that was not counted.
  void refuse_further_records(int least_numbers);

  // Moves to the next word of this line. Returns false if there is none.
  bool has_word() {
    while (position_ != end_) {
      const char c = *position_;
      if (c > ' ') {
        if (c != '\\' || !join_lines()) return c != '#';
      } else if (is_line_break(c)) {
        return false;
      } else if (is_space(c)) {
        ++position_;
      } else {
        return true;
      }
    }
    return false;
  }

  // Takes the next word of this line, which is empty if there is none.
  std::string_view word() {
    if (!has_word()) return {};
    const char* const start = position_++;
    skip_rest_of_word();
    return {start, position_};
  }

  void skip_rest_of_word() {
    while (!ends_word(position_)) ++position_;
  }

  // As skip_rest_of_word(), but passes over '#' too.
  void skip_to_space() {
    while (position_ != end_ && !is_space(*position_)) ++position_;
  }

  // Takes the lower-case `letters`, in any case, if they come next. They need not end a word.
  bool take(std::string_view letters) {
    if (static_cast<std::size_t>(end_ - position_) < letters.size()) return false;
    if (!matches({position_, letters.size()}, letters)) return false;
    position_ += letters.size();
    return true;
  }

  // Takes a finite number.
  double coordinate() {
    double value = 0;
    return take_plain(value, ' ') && std::isfinite(value) ? value : unusual_coordinate();
  }

  Vec3 point() { return {coordinate(), coordinate(), coordinate()}; }

  // Takes an integer that runs to the end of the word or to `stop`. `what` names it in an error.
  std::int64_t integer(const char* what, char stop = ' ') {
    std::int64_t value = 0;
    return take_plain(value, stop) ? value : unusual_integer(what, stop);
  }

  // Takes an integer that is not negative.
  std::uint64_t count(const char* what) {
    const std::int64_t value = integer(what);
    if (value < 0) fail_expecting(what, number_);
    return value;
  }

  [[noreturn]] void fail(const std::string& cause) const { source_.fail_at_line(position_, cause); }

  // Says that `what` should have stood at `where`, and what stands there.
  [[noreturn]] void fail_expecting(const std::string& what, const char* where);
  [[noreturn]] void fail_expecting(const std::string& what) { fail_expecting(what, position_); }

 private:
  [[nodiscard]] bool ends_word(const char* at) const {
    return at == end_ || is_space(*at) || *at == '#' || *at == '\\';
  }

  // Nearly all numbers are spelled plainly, and are read with no separate search for their end.
  template <class Number>
  bool take_plain(Number& value, char stop) {
    has_word();
    number_ = position_;
    const char* const end = scan_number(position_, end_, value);
    if (end == nullptr || !(ends_word(end) || *end == stop)) return false;
    position_ = end;
    return true;
  }

  bool next_word_after_comments();
  bool join_lines();
  double unusual_coordinate();
  std::int64_t unusual_integer(const char* what, char stop);

  Source& source_;
  const char* position_;
  const char* end_;
  const char* number_ = nullptr;  // Where the latest number began.
};

}  // namespace cleave::io
