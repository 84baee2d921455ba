#include "torture/command_template.hpp"

#include <algorithm>
#include <utility>

namespace cleave::torture {
namespace {

[[noreturn]] void refuse(const std::string& cause) {
  throw Error(ErrorCode::invalid_argument, "the engine's command " + cause);
}

// Quotes and backslashes work as in a shell. Nothing else is special.
std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    const bool escapes = quote == 0 ? next != 0 : quote == '"' && (next == '"' || next == '\\');
    if (c == '\\' && escapes) {
      words.back() += text[++at];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) refuse("has a quote that is never closed");
  return words;
}

// `list` is the "U,I,D" of {op:U,I,D}.
std::string_view own_name(std::string_view list, Boolean step) {
  if (std::ranges::count(list, ',') != 2) refuse("needs three names in {op:UNION,COMMON,CUT}");
  if (step == Boolean::symmetric_difference) refuse("has no name for xor");
  for (int i = 0; i < static_cast<int>(step); ++i) list.remove_prefix(list.find(',') + 1);
  return list.substr(0, list.find(','));
}

}  // namespace

CommandTemplate::CommandTemplate(std::string_view text) : words_(split_words(text)) {
  const std::vector<std::string> plain = words(Boolean::unite, "", "", "");
  if (plain == words(Boolean::subtract, "", "", "")) refuse("lacks {op}");
  if (plain == words(Boolean::unite, "a", "", "")) refuse("lacks {a}");
  if (plain == words(Boolean::unite, "", "b", "")) refuse("lacks {b}");
  if (plain == words(Boolean::unite, "", "", "out")) refuse("lacks {out}");
}

std::vector<std::string> CommandTemplate::words(Boolean step, const std::string& a,
                                                const std::string& b,
                                                const std::string& out) const {
  const auto value_of = [&](std::string_view field) -> std::optional<std::string_view> {
    if (field == "{a}") return a;
    if (field == "{b}") return b;
    if (field == "{out}") return out;
    if (field == "{op}") return name_of(step);
    if (field.starts_with("{op:")) return own_name(field.substr(4, field.size() - 5), step);
    return std::nullopt;
  };
  std::vector<std::string> filled;
  for (std::string_view rest : words_) {
    std::string& word = filled.emplace_back();
    while (!rest.empty()) {
      const std::string_view field = rest.substr(0, rest[0] == '{' ? rest.find('}') + 1 : 0);
      const std::optional<std::string_view> value = value_of(field);
      word += value.value_or(rest.substr(0, 1));
      rest.remove_prefix(value ? field.size() : 1);
    }
  }
  return filled;
}

std::string shell_line(std::span<const std::string> words) {
  constexpr std::string_view harmless =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:@_";
  std::string line;
  for (const std::string& word : words) {
    const char* const quote =
        word.empty() || word.find_first_not_of(harmless) != std::string::npos ? "'" : "";
    line.append(line.empty() ? "" : " ").append(quote);
    for (const char c : word) line += c == '\'' ? "'\\''" : std::string(1, c);
    line += quote;
  }
  return line;
}

}  // namespace cleave::torture
