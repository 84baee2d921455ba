#include "torture/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include "cleave/error.hpp"

namespace cleave::torture {
namespace {

[[noreturn]] void fail(const std::string& action, int number) {
  throw Error(ErrorCode::io_failure,
              "cannot " + action + ": " + std::generic_category().message(number));
}

class Child {
 public:
  // `start` gets the descriptor for the child's output, and returns its process id.
  explicit Child(const std::function<pid_t(int)>& start) {
    if (pipe2(pipe_.data(), O_CLOEXEC) != 0) fail("make a pipe", errno);
    try {
      id_ = start(pipe_[1]);
    } catch (...) {
      for (const int end : pipe_) close(end);
      throw;
    }
    close(pipe_[1]);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ != 0) reap();
    close(pipe_[0]);
  }

  Ending watch(const Patience& patience) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    std::chrono::microseconds nap(50);
    while (!ending_.timed_out && !has_ended()) {
      if (patience.cancel != nullptr && *patience.cancel) {
        throw Error(ErrorCode::cancelled, "the run was cancelled");
      }
      if (is_open_) {
        listen(20);
      } else {
        std::this_thread::sleep_for(nap = std::min(nap * 2, std::chrono::microseconds(20'000)));
      }
      const std::chrono::duration<double> taken = Clock::now() - start;
      ending_.timed_out = taken.count() > patience.seconds;
    }
    const int status = reap();
    listen(0);
    if (WIFSIGNALED(status)) ending_.signal = WTERMSIG(status);
    if (WIFEXITED(status)) ending_.status = WEXITSTATUS(status);
    return std::move(ending_);
  }

 private:
  // Leaves the child a zombie, so that its id still names its group and nobody else's.
  [[nodiscard]] bool has_ended() const {
    siginfo_t news = {};
    return waitid(P_PID, id_, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid != 0;
  }

  int reap() {
    const pid_t id = std::exchange(id_, 0);
    for (const pid_t target : {-id, id}) kill(target, SIGKILL);
    int status = 0;
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) continue;
    return status;
  }

  void listen(int milliseconds) {
    constexpr std::size_t most_kept = 1000;
    pollfd source = {pipe_[0], POLLIN, 0};
    if (poll(&source, 1, milliseconds) <= 0) return;
    std::array<char, 1 << 16> bytes;
    const ssize_t count = read(pipe_[0], bytes.data(), bytes.size());
    is_open_ = count != 0;
    std::string& output = ending_.output;
    if (count > 0) output.append(bytes.data(), count);
    if (output.size() > most_kept) output.erase(0, output.size() - most_kept);
  }

  std::array<int, 2> pipe_ = {};
  pid_t id_ = 0;
  bool is_open_ = true;
  Ending ending_;
};

}  // namespace

Ending run_program(const std::vector<std::string>& words, const Patience& patience) {
  std::vector<std::string> copies = words;
  std::vector<char*> arguments(copies.size() + 1, nullptr);
  std::ranges::transform(copies, arguments.begin(), [](std::string& word) { return word.data(); });
  const auto start = [&](int output) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t own_group;
    posix_spawnattr_init(&own_group);
    posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    const int failure =
        posix_spawnp(&id, arguments[0], &streams, &own_group, arguments.data(), environ);
    posix_spawnattr_destroy(&own_group);
    posix_spawn_file_actions_destroy(&streams);
    if (failure != 0) fail("run '" + words[0] + "'", failure);
    return id;
  };
  return Child(start).watch(patience);
}

Ending run_forked(const std::function<int()>& work, const Patience& patience) {
  // An exception must end the child, not unwind into its copy of the caller.
  const auto be_child = [&](int output) noexcept {
    setpgid(0, 0);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    _exit(work());
  };
  const auto start = [&](int output) {
    const pid_t id = fork();
    if (id < 0) fail("start a process", errno);
    if (id == 0) be_child(output);
    return id;
  };
  return Child(start).watch(patience);
}

}  // namespace cleave::torture
