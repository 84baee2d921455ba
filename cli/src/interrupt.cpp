#include "interrupt.hpp"

#include <unistd.h>

#include <csignal>
#include <initializer_list>

namespace cleave::cli {
namespace {

std::atomic<bool> was_interrupted = false;
std::atomic<bool> must_clean_up = false;
std::atomic<int> caught_signal = 0;

// Without SA_RESTART, so that a signal ends the wait for a stream.
void handle(int number, void (*handler)(int)) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;  // As under nohup.
  action.sa_handler = handler;
  sigaction(number, &action, nullptr);
}

void on_alarm(int /*number*/) {
  if (!must_clean_up) exit_if_interrupted();
}

void on_interrupt(int number) {
  if (was_interrupted) return;
  caught_signal = number;
  was_interrupted = true;
  handle(SIGALRM, on_alarm);
  alarm(1);
}

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) handle(number, on_interrupt);
  // A write past `ulimit -f` then fails like any other.
  std::signal(SIGXFSZ, SIG_IGN);
}

void await_clean_up() { must_clean_up = true; }

const std::atomic<bool>& interrupted() { return was_interrupted; }

void exit_if_interrupted() {
  if (!was_interrupted) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

}  // namespace cleave::cli
