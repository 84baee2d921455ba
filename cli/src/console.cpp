#include "console.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <format>
#include <system_error>
#include <utility>

#include "cleave/error.hpp"

namespace cleave::cli {
namespace {

bool put(std::string_view text, std::FILE* stream) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

}  // namespace

void print_result(std::string_view text) {
  if (put(text, stdout)) return;
  throw Error(ErrorCode::io_failure,
              "standard output: cannot write: " + std::generic_category().message(errno));
}

void print_error(std::string_view message) {
  put(std::format("cleave: error: {}\n", message), stderr);
}

Console::Console(bool quiet) : quiet_(quiet) {}

Console::~Console() { erase_bar(); }

void Console::note(std::string_view message) {
  if (quiet_) return;
  erase_bar();
  put(std::format("cleave: note: {}\n", message), stderr);
}

std::function<void(double)> Console::progress(std::string activity) {
  if (quiet_ || isatty(STDERR_FILENO) == 0) return {};
  return [this, activity = std::move(activity)](double done) { draw_bar(activity, done); };
}

void Console::erase_bar() {
  const std::lock_guard lock(mutex_);
  if (bar_length_ == 0) return;
  // Two more, for the ^C that the terminal may have echoed.
  put(std::format("\r{:{}}\r", "", bar_length_ + 2), stderr);
  bar_length_ = 0;
}

void Console::draw_bar(const std::string& activity, double done) {
  constexpr int width = 30;
  const std::lock_guard lock(mutex_);
  if (Clock::now() < next_draw_) return;
  next_draw_ = Clock::now() + std::chrono::milliseconds(100);

  const int percent = std::clamp(static_cast<int>(done * 100), 0, 100);
  const std::string filled(percent * width / 100, '#');
  const std::string bar = std::format("\r{:<10} [{:<{}}] {:>3}%", activity, filled, width, percent);
  put(bar, stderr);
  bar_length_ = bar.size();
}

}  // namespace cleave::cli
