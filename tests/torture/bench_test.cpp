// The commands check, compare and torture, and the pages that the program prints about itself.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "cli/program.hpp"
#include "torture/command_template.hpp"
#include "torture/families.hpp"

namespace cleave::io_fixtures {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

class Bench : public Program {
 protected:
  Bench() {
    std::filesystem::copy(CLEAVE_TESTS_DIR "/torture/faulty-engine", folder / "faulty-engine");
  }

  // Of the two cases that this runs, just the second is a difference.
  [[nodiscard]] Outcome torture(const std::string& fault, const std::string& options) const {
    return shell("cleave torture --engine './faulty-engine " + fault +
                 " {op} {a} {b} {out}' --family coplanar --cases 2 --seed " + seed + " " + options);
  }

  const std::string seed = "0";
  const std::string kept = "torture-failures/coplanar-" + seed + "-1";
};

TEST_F(Bench, CheckAnswersWithItsStatusAndWritesTheFacesAtFault) {
  EXPECT_EQ(output_of("cleave check a.stl"), "no faults\n");
  Mesh mesh = cube_at(0);
  std::swap(mesh.triangles[3][0], mesh.triangles[3][1]);
  write_mesh(folder / "bad.off", mesh);
  EXPECT_THAT(shell("cleave check bad.off").out,
              ContainsRegex("flipped_faces: 1\n  at .*: triangle 3\n"));

  const Outcome outcome = shell("cleave check bad.off --json -o faults.off");
  EXPECT_EQ(outcome.status, 1);
  const auto report = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(report["counts"], (nlohmann::json{{"flipped_faces", 1}}));
  EXPECT_EQ(report["faults"][0]["triangles"], nlohmann::json::array({3}));
  EXPECT_EQ(read_mesh(folder / "faults.off").triangles.size(), 1);
  expect_refusal("cleave check missing.off -o more.off", "missing.off");
}

TEST_F(Bench, CompareMeasuresAndWritesTheDifference) {
  EXPECT_EQ(output_of("cleave convert a.stl -o a.obj && cleave compare a.stl a.obj"),
            "the same solid\n");
  const Outcome outcome = shell("cleave compare a.stl b.off --json -o between.off");
  EXPECT_EQ(outcome.status, 1);
  const auto report = nlohmann::json::parse(outcome.out);
  EXPECT_DOUBLE_EQ(report["volume"], 4);
  EXPECT_EQ(report["pieces"], 2);
  EXPECT_DOUBLE_EQ(report["largest"]["volume"], 2);
  EXPECT_THAT(output_of("cleave info between.off"), HasSubstr("volume     4\n"));
  EXPECT_EQ(shell("cleave compare a.stl b.off --tolerance 0.51").status, 0);
  EXPECT_EQ(shell("cleave compare a.stl b.off --tolerance 0.49").status, 1);
  expect_refusal("cleave compare a.stl", "two files");
  expect_refusal("cleave compare a.stl b.off --tolerance nan", "tolerance");
}

TEST_F(Bench, TortureFindsNothingInCleave) {
  EXPECT_THAT(output_of("cleave torture --cases 35"), ContainsRegex("\nall +35 +35 "));
  EXPECT_THAT(output_of("cleave torture --cases 7 --precision 0 --format ply "
                        "--engine 'cleave {op} {a} {b} -o {out}'"),
              ContainsRegex("\nall +7 +7 "));
  EXPECT_FALSE(folder.names().contains("torture-failures"));
}

TEST_F(Bench, TortureShrinksAWrongAnswerToTwoTetrahedraThatRepeatIt) {
  const Outcome outcome = torture("lazy", "");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, ContainsRegex("\ncoplanar +2 +1 +1 +0 +0 +0 +0\n"));
  for (const Mesh& operand : torture::load_case(folder / kept).operands) {
    EXPECT_EQ(operand.triangles.size(), 4);
  }
  EXPECT_THAT(shell("sh " + kept + "/command && cd " + kept +
                    " && cleave difference 1.off 2.off -o right.off && cleave compare out.off "
                    "right.off")
                  .out,
              HasSubstr("different solids"));
  EXPECT_EQ(shell("cleave torture --replay " + kept).status, 0);
}

TEST_F(Bench, TortureSurvivesEveryWayOfFailing) {
  EXPECT_THAT(torture("open", "--shrink 0").out, HasSubstr("-1 broken: "));
  EXPECT_THAT(torture("refuse", "--shrink 0").out, HasSubstr("-1 refused: "));
  EXPECT_THAT(torture("crash", "--shrink 3").out, HasSubstr("-1 crashed: killed by signal 11"));
  EXPECT_THAT(torture("hang", "--shrink 0 --timeout 0.1").out, HasSubstr("-1 hung: "));
}

TEST_F(Bench, TortureKeepsNamesAndMessagesAsText) {
  const std::string name = "a b;$(touch made)<&\"{b}";
  EXPECT_EQ(torture("refuse", "--shrink 0 --junit out.xml --keep '" + name + "'").status, 1);
  const std::filesystem::path case_folder = folder / name / ("coplanar-" + seed + "-1");
  std::filesystem::copy(case_folder / "command", folder / "command");
  EXPECT_EQ(shell("sh command").status, 3);
  EXPECT_FALSE(folder.names().contains("made"));

  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_file((folder / "out.xml").c_str()));
  const pugi::xml_node suite = xml.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("tests").as_int(), 2);
  EXPECT_EQ(suite.attribute("failures").as_int(), 1);
  const std::string text = suite.last_child().child("failure").text().get();
  EXPECT_THAT(text, HasSubstr("no <way> & \uFFFD[31m \uFFFD ]]>"));
  EXPECT_THAT(text, HasSubstr((case_folder / "1.off").string()));
}

TEST_F(Bench, TortureRefusesWhatItCannotRun) {
  expect_refusal("cleave torture --engine './absent {op} {a} {b} {out}'", "cannot run './absent'");
  expect_refusal("cleave torture --engine 'true {op} {a} {b}'", "lacks {out}");
  expect_refusal("cleave torture --engine 'true \"{op} {a} {b} {out}'", "never closed");
  expect_refusal("cleave torture --family round", "nearly-parallel");
  expect_refusal("cleave torture --junit absent/out.xml", "absent");
  expect_refusal("cleave torture --replay absent", "case.json");
}

TEST_F(Bench, TheManualAndTheCompletionKnowEveryCommand) {
  EXPECT_THAT(output_of("cleave manual"), HasSubstr(".SS cleave \\&xor FILE... \\-o OUT\n"));
  const auto offers = [&](const std::string& words, int last) {
    return output_of("cleave completion >script && bash -c '. ./script; COMP_WORDS=(cleave " +
                     words + "); COMP_CWORD=" + std::to_string(last) +
                     "; _cleave; echo \"${COMPREPLY[*]}\"'");
  };
  EXPECT_EQ(offers("tor", 1), "torture\n");
  EXPECT_EQ(offers("torture --ju", 2), "--junit\n");
  EXPECT_EQ(offers("union --format o", 3), "off obj\n");
  EXPECT_EQ(offers("union part", 2), "\n");
}

TEST(CommandTemplate, SplitsOnceAndFillsInOnce) {
  const torture::CommandTemplate command(
      R"(run '' -D 'a="{a}"' "x\" {b}"\ y {op:U,I,D} {out} {c})");
  const auto words = command.words(torture::Boolean::subtract, "{b}", "it's here", "$o");
  EXPECT_THAT(words,
              ElementsAre("run", "", "-D", "a=\"{b}\"", "x\" it's here y", "D", "$o", "{c}"));
  EXPECT_EQ(torture::shell_line(words), R"(run '' -D 'a="{b}"' 'x" it'\''s here y' D '$o' '{c}')");
}

TEST(Families, ACaseDependsOnItsSeedAndNumber) {
  const auto last = [](std::uint32_t seed, std::uint32_t number) {
    return torture::draw_case(torture::Family::far_away, seed, number, true).operands.back();
  };
  EXPECT_TRUE(same_mesh(last(1, 2), last(1, 2)));
  EXPECT_FALSE(same_mesh(last(1, 2), last(2, 2)));
  EXPECT_FALSE(same_mesh(last(1, 2), last(1, 3)));
}

}  // namespace
}  // namespace cleave::io_fixtures
