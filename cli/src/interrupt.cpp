#include "interrupt.hpp"

#include <csignal>
#include <initializer_list>

namespace cleave::cli {
namespace {

std::atomic<bool> was_interrupted = false;
std::atomic<int> caught_signal = 0;

void on_signal(int number) {
  caught_signal = number;
  was_interrupted = true;
}

// Without SA_RESTART, so that waiting for standard input ends too.
void install_handlers(int flags) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action.sa_handler = on_signal;
    action.sa_flags = flags;
    sigaction(number, &action, nullptr);
  }
}

}  // namespace

void catch_interrupts() {
  install_handlers(static_cast<int>(SA_RESETHAND));
  // A write past `ulimit -f` then fails like any other.
  std::signal(SIGXFSZ, SIG_IGN);
}

void catch_repeated_interrupts() { install_handlers(0); }

const std::atomic<bool>& interrupted() { return was_interrupted; }

void exit_if_interrupted() {
  if (!was_interrupted) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

}  // namespace cleave::cli
