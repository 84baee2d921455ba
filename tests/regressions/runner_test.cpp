// Runs each folder beside this file as a test. docs/testing.md describes case.json.
#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "cleave/weld.hpp"
#include "torture/laws.hpp"

namespace cleave::torture {
namespace {

const std::filesystem::path all_cases = CLEAVE_TESTS_DIR "/regressions";

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(all_cases)) {
    if (entry.is_directory()) names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

Solid result_of(const Case& problem) {
  Solid result = Solid::from_mesh(problem.operands[0]);
  for (std::size_t i = 0; i < problem.steps.size(); ++i) {
    result = apply(problem.steps[i], result, Solid::from_mesh(problem.operands[i + 1]), {});
  }
  return result;
}

class Regression : public testing::TestWithParam<std::string> {};

TEST_P(Regression, Holds) {
  const std::filesystem::path folder = all_cases / GetParam();
  const auto wanted = nlohmann::json::parse(std::ifstream(folder / "case.json"));
  for (const auto& item : wanted.items()) {
    EXPECT_THAT(item.key(), testing::AnyOf("about", "operands", "steps", "volume", "shells",
                                           "same_as", "error"));
  }
  if (wanted.contains("error")) {
    const auto attempt = [&] { static_cast<void>(result_of(load_case(folder)).to_mesh()); };
    const auto cause = wanted["error"].get<std::string>();
    EXPECT_THAT(attempt, testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
    return;
  }
  const Case problem = load_case(folder);
  const Verdict verdict = judge_by_laws(problem);
  ASSERT_EQ(name_of(verdict.outcome), "passed") << verdict.detail;

  const Solid result = result_of(problem);
  if (wanted.contains("volume")) {
    const auto volume = wanted["volume"].get<double>();
    EXPECT_NEAR(result.volume(), volume, 1e-12 * volume);
  }
  if (wanted.contains("shells")) {
    EXPECT_EQ(count_shells(result.to_mesh()), wanted["shells"].get<std::size_t>());
  }
  if (wanted.contains("same_as")) {
    const Mesh other = read_mesh(folder / wanted["same_as"].get<std::string>());
    EXPECT_TRUE(same_set(result, Solid::from_mesh(other)));
  }
}

INSTANTIATE_TEST_SUITE_P(Data, Regression, testing::ValuesIn(case_names()), [](const auto& test) {
  std::string name = test.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace cleave::torture
