#pragma once

#include <fstream>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cleave::bench {

// Resident memory beyond what the process held when this was made. It reads 0 except on Linux.
class MemoryGauge {
 public:
  MemoryGauge() : before_(resident()) { std::ofstream("/proc/self/clear_refs") << 5; }

  [[nodiscard]] double held_megabytes() const { return resident() - before_; }
  [[nodiscard]] double peak_megabytes() const { return status("VmHWM:") - before_; }

 private:
  static double resident() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    return status("VmRSS:");
  }

  static double status(const std::string& key) {
    std::ifstream file("/proc/self/status");
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with(key)) return std::stod(line.substr(key.size())) * 1024 / 1e6;
    }
    return 0;
  }

  double before_;
};

}  // namespace cleave::bench
