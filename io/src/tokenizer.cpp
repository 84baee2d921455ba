#include "tokenizer.hpp"

#include <algorithm>

#include "failure.hpp"

namespace cleave::io {

std::string_view text_of(std::string_view bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  constexpr char dos_end_of_file = '\x1A';
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  while (bytes.ends_with('\0') || bytes.ends_with(dos_end_of_file)) bytes.remove_suffix(1);
  return bytes;
}

bool is_text_or_padding(std::string_view tail) {
  return std::ranges::all_of(text_of(tail),
                             [](char c) { return is_space(c) || (c >= ' ' && c <= '~'); });
}

Tokenizer::Tokenizer(Source& source) : source_(source) {
  const std::string_view text = text_of(source.bytes());
  position_ = text.data();
  end_ = text.data() + text.size();
}

bool Tokenizer::next_word_after_comments() {
  while (!has_word()) {
    skip_line();
    if (position_ == end_) return false;
    ++position_;
  }
  return true;
}

const char* Tokenizer::start_of_binary_data() {
  // The data may begin with a byte that equals LF, so a lone CR must be told from CR LF.
  const bool has_line_feeds = std::ranges::contains(source_.bytes().data(), position_, '\n');
  const bool has_returns = std::ranges::contains(source_.bytes().data(), position_, '\r');
  skip_line();
  take("\r");
  if (has_line_feeds || !has_returns) take("\n");
  return position_;
}

void Tokenizer::refuse_further_records(int least_numbers) {
  while (next_line()) {
    int numbers = 0;
    while (numbers < least_numbers && parse_real(word())) ++numbers;
    if (numbers == least_numbers) fail("the file holds more than its header promises");
  }
}

bool Tokenizer::join_lines() {
  const char* const after =
      std::find_if(position_ + 1, end_, [](char c) { return c != ' ' && c != '\t'; });
  if (after == end_ || !is_line_break(*after)) return false;
  position_ = after;
  take("\r");
  take("\n");
  return true;
}

double Tokenizer::unusual_coordinate() {
  position_ = number_;
  const std::optional<double> value = parse_real(word());
  if (!value) fail_expecting("a coordinate", number_);
  if (!std::isfinite(*value)) fail_expecting("a finite coordinate", number_);
  return *value;
}

std::int64_t Tokenizer::unusual_integer(const char* what, char stop) {
  const std::string_view whole = word();
  const std::optional<std::int64_t> value = parse_integer(whole.substr(0, whole.find(stop)));
  if (!value) fail_expecting(what, number_);
  return *value;
}

void Tokenizer::fail_expecting(const std::string& what, const char* where) {
  position_ = where;
  const std::string_view found = word();
  if (!found.empty()) fail("expected " + what + ", but found " + excerpt(found));
  if (std::all_of(position_, end_, is_space)) {
    fail("the file is cut short: it ends where " + what + " should be");
  }
  fail("the line ends where " + what + " should be");
}

}  // namespace cleave::io
