#include "numbers.hpp"

#include <charconv>
#include <cmath>
#include <format>

#include "command.hpp"

namespace cleave::cli {
namespace {

std::vector<double> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  for (const char *at = text.data(), *const last = at + text.size();; ++at) {
    const auto [end, error] = std::from_chars(at, last, numbers.emplace_back());
    if (error != std::errc{} || !std::isfinite(numbers.back())) return {};
    if (end == last) return numbers;
    if (*end != ',') return {};
    at = end;
  }
}

}  // namespace

double number_option(const char* name, const std::string& text, double otherwise) {
  if (text.empty()) return otherwise;
  const std::vector<double> numbers = numbers_in(text);
  if (numbers.size() != 1) refuse(std::format("{} must be a number, not '{}'", name, text));
  return numbers[0];
}

Vec3 vector_option(const char* name, const std::string& text, bool takes_one) {
  const std::vector<double> numbers = numbers_in(text);
  if (numbers.size() == 3) return {numbers[0], numbers[1], numbers[2]};
  if (numbers.size() == 1 && takes_one) return {numbers[0], numbers[0], numbers[0]};
  refuse(std::format("{} must be {}three numbers, as in 1,2,3, not '{}'", name,
                     takes_one ? "one number or " : "", text));
}

}  // namespace cleave::cli
