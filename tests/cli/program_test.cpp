#include "cli/program.hpp"

#include <csignal>
#include <cstdio>
#include <nlohmann/json.hpp>

namespace cleave::io_fixtures {
namespace {

using nlohmann::json;

TEST_F(Program, RefusesBinaryStlWhereFloatsCannotHoldThePart) {
  write_mesh(folder / "far.off", cube_at(4e7 + 1.3));
  expect_refusal("cleave union far.off -o out.stl", "use --ascii, or write OFF");
  EXPECT_EQ(output_of("cleave union far.off --ascii -o out.stl"), "");
}

TEST_F(Program, ClosesACrackWithinTheTolerance) {
  write_mesh(folder / "near.off", cube_at(2 + 1e-6));
  const std::string line = "cleave union a.stl near.off -o out.off --json";
  EXPECT_NEAR(json::parse(output_of(line))["area"].get<double>(), 48, 1e-9);
  EXPECT_NEAR(json::parse(output_of(line + " --tolerance 1e-5"))["area"].get<double>(), 40, 1e-4);
  expect_refusal(line + " --tolerance -1", "tolerance");
}

TEST_F(Program, PaintsACutInTheToolsColour) {
  constexpr FaceColour white = {255, 255, 255, 255};
  Mesh tool = cube_at(1.5);
  tool.colours.assign(tool.triangles.size(), white);
  write_mesh(folder / "tool.ply", tool);
  EXPECT_EQ(output_of("cleave difference a.stl tool.ply -o out.off"), "");
  const Mesh result = read_mesh(folder / "out.off");
  ASSERT_EQ(result.colours.size(), result.triangles.size());
  for (std::size_t i = 0; i < result.triangles.size(); ++i) {
    const auto on_cut = [&](std::uint32_t vertex) { return result.vertices[vertex].x == 1.5; };
    EXPECT_EQ(result.colours[i],
              std::ranges::all_of(result.triangles[i], on_cut) ? white : FaceColour{});
  }
}

TEST_F(Program, Slices) {
  EXPECT_EQ(output_of("cleave slice b.off --z 2 -o top.SVG"), "");
  EXPECT_TRUE(contents(folder / "top.SVG").contains("2.5 -2"));
  EXPECT_TRUE(output_of("cleave slice c.ply --y 1 -o -").contains("3.5 -2"));
  const Outcome miss = shell("cleave slice a.stl --x -1 -o -");
  EXPECT_FALSE(miss.out.contains("<path"));
  EXPECT_TRUE(miss.err.contains("the slice is empty"));
  expect_refusal("cleave slice a.stl -o out.svg", "just one of --x, --y and --z");
  expect_refusal("cleave slice a.stl --z 1 -o out.stl", "must end in .svg");
}

TEST_F(Program, ExplainsItself) {
  EXPECT_TRUE(output_of("cleave --version").starts_with("cleave 0."));
  EXPECT_TRUE(output_of("cleave --help").contains("intersection"));
  EXPECT_TRUE(output_of("cleave xor --help").contains("--full-tree"));
}

TEST_F(Program, DrawsPictures) {
  const std::string png =
      output_of("cleave render a.stl c.ply -o out.png --size 48x32 && cat out.png");
  EXPECT_EQ(png.substr(12, 12), std::string("IHDR\0\0\0\x30\0\0\0\x20", 12));
  const std::string svg = "cleave render a.stl c.ply -o - --output-format svg --size 40 --view ";
  EXPECT_TRUE(output_of(svg + "top").contains("viewBox=\"0 0 40 40\""));
  EXPECT_EQ(output_of(svg + "top"), output_of(svg + "0,90"));
  EXPECT_NE(output_of(svg + "top"), output_of(svg + "-30,20"));
  expect_refusal("cleave render a.stl -o out.jpg", ".png or .svg");
  expect_refusal("cleave render a.stl -o new.png --view side", "--view must be");
  expect_refusal("cleave render a.stl -o new.png --size 9000x10", "from 1 to 8192");
}

TEST_F(Program, DoesEachBooleanOnAnyNumberOfOperands) {
  const std::vector<std::pair<std::string, double>> volumes{{"union a.stl", 8},
                                                            {"difference a.stl", 8},
                                                            {"union a.stl b.off c.ply", 14},
                                                            {"intersection a.stl b.off c.ply", 2},
                                                            {"difference a.stl c.ply", 6},
                                                            {"difference a.stl b.off c.ply", 2},
                                                            {"xor a.stl b.off c.ply", 8},
                                                            {"xor --full-tree a.stl b.off", 4},
                                                            {"difference a.stl a.stl", 0}};
  for (const auto& [words, volume] : volumes) {
    const json info =
        json::parse(output_of("cleave " + words + " -o out.obj && cleave info out.obj --json"));
    EXPECT_NEAR(info.at("volume").get<double>(), volume, 1e-12) << words;
  }
}

TEST_F(Program, InfoDescribesASolid) {
  EXPECT_EQ(output_of("cleave info b.off"),
            "vertices   8\ntriangles  12\nshells     1\nvolume     8\narea       24\n"
            "bounds     (0.5, 0, 0) to (2.5, 2, 2)\n");
  const json info = json::parse(output_of("cleave info --json b.off"));
  EXPECT_EQ(info.at("shells"), 1);
  EXPECT_EQ(info.at("bounds"), json::parse(R"({"min": [0.5, 0, 0], "max": [2.5, 2, 2]})"));
}

TEST_F(Program, EverydaySizesGetNoExponent) {
  EXPECT_TRUE(output_of("cleave make box --size 100000,0.0001,1e20 -o s.off && cleave info s.off")
                  .contains("(0, 0, 0) to (100000, 0.0001, 1e+20)\n"));
}

TEST_F(Program, ReportsStayValidJsonForAnyFileName) {
  const json report = json::parse(
      output_of("cp a.stl 'q\"\xE9.stl' && cleave union q*.stl b.off -o 12 --format off --json"));
  EXPECT_EQ(report.at("inputs").at(0).at("file"), "q\"\xEF\xBF\xBD.stl");
  EXPECT_EQ(report.at("output"), "12");
  EXPECT_EQ(report.at("triangles"), read_mesh(folder / "12", {Format::off}).triangles.size());
  EXPECT_EQ(report.at("merge").size(), 3U);
}

TEST_F(Program, ConvertsOpenMeshesAndWorksInAPipeline) {
  const Mesh open{{{0, 0, 0}, {1, 0, 0}, {0, 0.1, 0}}, {{0, 1, 2}}};
  write_mesh(folder / "open.off", open);
  EXPECT_EQ(output_of("cleave convert open.off -o - --format ply | "
                      "cleave convert - -o - --format ply --output-format stl --ascii"),
            encoded(open, Format::stl, true));
  expect_refusal("cleave union a.stl open.off -o out.stl", "error: open.off: ");
}

TEST_F(Program, AppendsThroughDevStdout) {
  EXPECT_EQ(output_of("echo first; cleave convert b.off -o /dev/stdout --format off"),
            "first\n" + contents(folder / "b.off"));
}

TEST_F(Program, MayOverwriteAnInput) {
  const json info =
      json::parse(output_of("cleave difference a.stl c.ply -o a.stl && cleave info a.stl --json"));
  EXPECT_NEAR(info.at("volume").get<double>(), 6, 1e-12);
}

TEST_F(Program, RefusesBadUsage) {
  expect_refusal("cleave", "a command is required");
  expect_refusal("cleave subtract a.stl", "no command 'subtract'");
  expect_refusal("cleave union a.stl", "--output is required");
  expect_refusal("cleave union -o out.stl", "FILE is required");
  expect_refusal("cleave union a.stl -o out.stl --fast", "--fast");
  expect_refusal("cleave union a.stl -o out.stl --threads=-1", "--threads");
  expect_refusal("cleave convert a.stl b.off -o out.stl", "b.off");
  expect_refusal("cleave info - <a.stl", "needs --format");
  expect_refusal("cleave info - --format step <a.stl", "not 'step'");
  expect_refusal("cleave union - - -o out.stl --format stl <a.stl", "only one");
  expect_refusal("cleave union a.stl -o - --format stl --json", "cannot share");
}

TEST_F(Program, RefusesAnUnusableOutputBeforeReading) {
  expect_refusal("cleave union absent.stl -o out.step", "out.step: the format is unknown");
  expect_refusal("cleave union absent.stl -o nowhere/out.stl", "in the folder nowhere");
}

TEST_F(Program, NotesAndErrorsComeInTheOrderOfTheFiles) {
  // Padded, so that the files are worth reading in parallel and the first is the slowest.
  const std::string turned = encoded(inside_out(cube_at(0)), Format::off, true);
  folder.put("1.off", turned + std::string(1 << 20, '\n'));
  folder.put("2.off", turned);
  folder.put("3.off", std::string(1 << 20, '\n') + "x");
  folder.put("4.off", "");
  const std::string line = "cleave union 1.off 2.off 3.off 4.off -o out.stl --threads ";
  const std::string serial = shell(line + "1").err;
  EXPECT_TRUE(serial.starts_with("cleave: note: 1.off: ")) << serial;
  EXPECT_TRUE(serial.contains("\ncleave: note: 2.off: "));
  EXPECT_TRUE(serial.contains("\ncleave: error: 3.off:"));
  EXPECT_EQ(shell(line + "4").err, serial);
  EXPECT_EQ(shell("cleave union 1.off 2.off -o out.stl --quiet").err, "");
}

TEST_F(Program, RepairFillsAHoleThatIsOtherwiseRefused) {
  Mesh box = cube_at(0);
  box.triangles.resize(10);
  write_mesh(folder / "lidless.off", box);
  expect_refusal("cleave union lidless.off -o out.stl", "--repair");
  const json report = json::parse(output_of("cleave union lidless.off -o out.stl --repair --json"));
  EXPECT_NEAR(report.at("volume").get<double>(), 8, 1e-12);
  EXPECT_FALSE(report.at("inputs").at(0).at("repairs").empty());
}

TEST_F(Program, AWriteThatFailsHalfwayKeepsTheOldFile) {
  const std::string before = contents(folder / "a.stl");
  expect_refusal("ulimit -f 1; cleave convert b.off -o a.stl --ascii", "File too large");
  EXPECT_EQ(contents(folder / "a.stl"), before);
}

// AddressSanitizer cannot start under a limit on the address space.
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define CLEAVE_CLANG_ASAN
#endif
#endif
#if !defined(__SANITIZE_ADDRESS__) && !defined(CLEAVE_CLANG_ASAN)
TEST_F(Program, SaysWhenMemoryRunsOut) {
  std::filesystem::resize_file(folder / "a.stl", 1 << 30);
  expect_refusal("ulimit -v 500000; cleave info a.stl", "a.stl: there is not enough memory");
}
#endif

TEST_F(Program, AnInterruptLeavesNoFile) {
  const std::set<std::string> before = folder.names();
  const ScratchFolder notes;
  const std::string line =
      "echo $$ >'" + (notes / "pid").string() + "'; exec cleave convert - -o out.stl --format off";
  // NOLINTNEXTLINE(bugprone-command-processor)
  std::FILE* const input = popen(in_folder(line).c_str(), "w");
  ASSERT_NE(input, nullptr);
  // More than a pipe holds, so the program is at work once this is written.
  const std::string text = wedge_text(Format::off) + std::string(1 << 21, '\n');
  ASSERT_EQ(std::fwrite(text.data(), 1, text.size(), input), text.size());
  std::fflush(input);
  kill(std::stoi(contents(notes / "pid")), SIGTERM);
  const int status = pclose(input);
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
  EXPECT_EQ(folder.names(), before);
}

TEST_F(Program, MakesAndPlacesSolids) {
  const auto bounds = [&](const std::string& line) {
    return json::parse(output_of(line + " -o out.off --json"))["bounds"].dump();
  };
  EXPECT_EQ(bounds("cleave make box --size 2,4,6 --center"),
            R"({"max":[1.0,2.0,3.0],"min":[-1.0,-2.0,-3.0]})");
  EXPECT_EQ(bounds("cleave make cylinder --radius 2 --height 5 --rotate 90,0,0"),
            R"({"max":[2.0,0.0,2.0],"min":[-2.0,-5.0,-2.0]})");
  EXPECT_EQ(bounds("cleave transform a.stl --translate -1,0,0 --rotate 0,0,90 --scale 1,2,3"),
            R"({"max":[-1.0,2.0,6.0],"min":[-5.0,0.0,0.0]})");
  expect_refusal("cleave make sphere --height 2 -o x.off", "a sphere has no --height");
  expect_refusal("cleave make torus -o x.off", "must be box, sphere");
  expect_refusal("cleave transform a.stl --translate 1,2 -o x.off", "three numbers");
  expect_refusal("cleave transform a.stl --scale 0 -o x.off", "singular");
}

TEST_F(Program, EvaluatesModelsToMeshesOrSvg) {
  std::ofstream(folder / "solid.csg") << "difference() { import(\"a.stl\"); cube(1); }";
  std::ofstream(folder / "flat.csg") << "projection() import(\"a.stl\");";
  EXPECT_NEAR(json::parse(output_of("cleave eval solid.csg -o o.stl --json"))["volume"], 7, 1e-14);
  EXPECT_EQ(json::parse(output_of("cleave eval flat.csg -o o.svg --json"))["area"], 4);
  EXPECT_EQ(output_of("cleave eval - --format svg -o - < flat.csg"), contents(folder / "o.svg"));
  expect_refusal("cleave eval flat.csg -o x.stl", "the model is 2D");
  expect_refusal("cleave eval solid.csg -o x.svg", "the model is 3D");
  expect_refusal("cleave eval b.off -o x.stl", "b.off:2:1: expected '('");
  expect_refusal("cleave eval . -o x.stl", "cannot read");
}

}  // namespace
}  // namespace cleave::io_fixtures
