#pragma once

#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace cleave::test {

// The seeds of a property test. Set CLEAVE_TEST_EFFORT to a whole number to try that many times
// more.
inline std::vector<std::uint64_t> seeds(std::uint64_t count) {
  const char* effort = std::getenv("CLEAVE_TEST_EFFORT");  // NOLINT(concurrency-mt-unsafe)
  std::vector<std::uint64_t> all(count *
                                 (effort != nullptr ? std::strtoull(effort, nullptr, 10) : 1));
  std::ranges::iota(all, 0);
  return all;
}

}  // namespace cleave::test
