// Runs the fuzzers' seeds, and the inputs on which they found a bug.
#include <gtest/gtest.h>

#include "fuzz/targets.hpp"
#include "io/fixtures.hpp"

namespace cleave::fuzz {
namespace {

// A seed must be accepted too, or it would lead the fuzzer nowhere.
template <class Check>
void replay(const std::string& target, const Check& check) {
  int seeds = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(CLEAVE_TESTS_DIR "/fuzz/inputs/" + target)) {
    SCOPED_TRACE(entry.path());
    bool accepted = false;
    EXPECT_NO_THROW(accepted = check(io_fixtures::contents(entry.path())));
    if (!entry.path().filename().string().starts_with("seed-")) continue;
    EXPECT_TRUE(accepted);
    ++seeds;
  }
  EXPECT_GT(seeds, 0);
}

TEST(FuzzInputs, Readers) {
  for (const char* name : {"stl", "off", "obj", "ply"}) {
    replay(name, [&](std::string_view bytes) { return check_reader(*format_named(name), bytes); });
  }
}

TEST(FuzzInputs, Csg) { replay("csg", check_csg); }

TEST(FuzzInputs, Boolean) { replay("boolean", check_boolean); }

}  // namespace
}  // namespace cleave::fuzz
