// All that the program prints: results on standard output, the rest on standard error.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

namespace cleave::cli {

// Throws Error if standard output cannot take the text.
void print_result(std::string_view text);

void print_error(std::string_view message);

// Notes, and a progress bar that shows on a terminal once the run has taken a second.
class Console {
 public:
  explicit Console(bool quiet);
  ~Console();

  void note(std::string_view message);

  // A Context::progress that moves the bar. It may be called from any thread.
  [[nodiscard]] std::function<void(double)> progress(std::string activity);

  void erase_bar();

 private:
  using Clock = std::chrono::steady_clock;

  void draw_bar(const std::string& activity, double done);

  bool quiet_;
  std::mutex mutex_;
  Clock::time_point next_draw_ = Clock::now() + std::chrono::seconds(1);
  std::size_t bar_length_ = 0;
};

}  // namespace cleave::cli
