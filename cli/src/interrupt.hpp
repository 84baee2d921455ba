// Ctrl-C and its kin cancel the work, so that it can clean up, and then end the program.
#pragma once

#include <atomic>

namespace cleave::cli {

// A signal sets interrupted(). If the program still runs a second later, as when it waits for a
// named pipe, it ends there and then.
void catch_interrupts();

// From now on the program is left to end by itself, since it has a temporary file to remove.
void await_clean_up();

[[nodiscard]] const std::atomic<bool>& interrupted();

// Dies of the signal that was caught, if any, so that a calling script stops too.
void exit_if_interrupted();

}  // namespace cleave::cli
