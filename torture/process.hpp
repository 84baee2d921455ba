// Work that may crash or hang, done in a child process.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <vector>

namespace cleave::torture {

struct Patience {
  double seconds;
  const std::atomic<bool>* cancel = nullptr;
};

struct Ending {
  bool timed_out = false;
  int signal = 0;      // The one that killed it, if any.
  int status = 0;      // Otherwise, what it exited with.
  std::string output;  // The last of what it wrote to either stream.
};

// The child reads nothing, and leads a process group that is killed when it ends or is given up.
// Both throw ErrorCode::cancelled, or io_failure if the child cannot be started.

// The first word is looked up in PATH. No shell is involved.
Ending run_program(const std::vector<std::string>& words, const Patience& patience);

// The child exits with what `work` returns. The caller must have no other thread.
Ending run_forked(const std::function<int()>& work, const Patience& patience);

}  // namespace cleave::torture
