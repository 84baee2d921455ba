#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <cmath>
#include <limits>
#include <random>

#include "cleave/weld.hpp"
#include "io/fixtures.hpp"

namespace cleave::io_fixtures {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

// Loose triangles with coordinates of every magnitude that `Real` has.
template <class Real, class Bits>
Mesh random_soup(std::uint32_t triangles) {
  std::mt19937_64 random(triangles);
  const auto coordinate = [&] {
    for (;;) {
      const auto value = std::bit_cast<Real>(static_cast<Bits>(random()));
      if (std::isfinite(value)) return static_cast<double>(value);
    }
  };
  Mesh mesh;
  for (std::uint32_t i = 0; i < 3 * triangles; ++i) {
    mesh.vertices.push_back({coordinate(), coordinate(), coordinate()});
    if (i % 3 == 2) mesh.triangles.push_back({i - 2, i - 1, i});
  }
  return mesh;
}

Mesh double_soup(std::uint32_t triangles) { return random_soup<double, std::uint64_t>(triangles); }

TEST(Writing, EveryFormatReadsBackExactly) {
  const ScratchFolder folder;
  for (const Format format : all_formats) {
    for (const bool ascii : {false, true}) {
      const bool has_floats = format == Format::stl && !ascii;
      for (const Mesh& mesh :
           {Mesh{}, has_floats ? random_soup<float, std::uint32_t>(2000) : double_soup(2000)}) {
        write_mesh(folder / "mesh", mesh, {.format = format, .ascii = ascii});
        EXPECT_TRUE(same_mesh(read_mesh(folder / "mesh", {.format = format}), mesh));
        std::istringstream stream(encoded(mesh, format, ascii));
        stream.exceptions(std::ios::failbit | std::ios::eofbit);
        EXPECT_EQ(stream.str(), contents(folder / "mesh"));
        EXPECT_TRUE(same_mesh(read_mesh(stream, {.format = format}), mesh));
      }
    }
  }
}

TEST(Writing, LongListsAreTheSameOnAnyNumberOfCores) {
  // Whole rounds of blocks, and then a part of one.
  for (const std::uint32_t triangles : {1 << 15, 35'001}) {
    const Mesh mesh = random_soup<float, std::uint32_t>(triangles);
    for (const Format format : all_formats) {
      for (const bool ascii : {false, true}) {
        std::ostringstream alone;
        write_mesh(alone, mesh, {.format = format, .ascii = ascii}, {.threads = 1});
        EXPECT_TRUE(alone.str() == encoded(mesh, format, ascii));
      }
    }
  }
}

TEST(Writing, TextHasTheShortestDigitsAndUnitNormals) {
  const Mesh mesh{{{0, 0, 0}, {0.1, 0, 0}, {0, 1e300, 0}}, {{0, 1, 2}}};
  EXPECT_EQ(encoded(mesh, Format::off, true), "OFF\n3 1 0\n0 0 0\n0.1 0 0\n0 1e+300 0\n3 0 1 2\n");
  EXPECT_TRUE(encoded(mesh, Format::stl, true).contains("facet normal 0 0 1\n"));
  const Mesh flat{mesh.vertices, {{0, 1, 1}}};
  EXPECT_TRUE(encoded(flat, Format::stl, true).contains("facet normal 0 0 0\n"));
}

TEST(Writing, AFailureLeavesTheOldFileAndNoOther) {
  const ScratchFolder folder;
  folder.put("part.stl", "old");
  const auto code_with = [&](const Vec3& vertex, std::uint32_t index) {
    Mesh mesh = wedge();
    mesh.vertices[3] = vertex;
    mesh.triangles[3][0] = index;
    return error_of([&] { write_mesh(folder / "part.stl", mesh); }).code();
  };
  EXPECT_EQ(code_with({0, 0, 1}, 4), ErrorCode::invalid_mesh);
  EXPECT_EQ(code_with({0, 0, std::nan("")}, 0), ErrorCode::invalid_mesh);
  EXPECT_EQ(code_with({0, 0, 1e39}, 0), ErrorCode::limit_exceeded);
  EXPECT_EQ(contents(folder / "part.stl"), "old");
  EXPECT_EQ(folder.names(), Names{"part.stl"});
}

TEST(Writing, CancellingHalfwayRemovesTheTemporaryFile) {
  const ScratchFolder folder;
  std::atomic<bool> cancel = false;
  const auto progress = [&](double done) { cancel = done > 0.2 && folder.names().size() == 1; };
  const Context context{.progress = progress, .cancel = &cancel};
  for (const std::uint32_t triangles : {2000, 20'000}) {
    cancel = false;
    const Error error =
        error_of([&] { write_mesh(folder / "a.off", double_soup(triangles), {}, context); });
    EXPECT_EQ(error.code(), ErrorCode::cancelled);
    EXPECT_EQ(folder.names(), Names{});
  }
}

TEST(Reading, WeldsALargeBinaryStlInAnyOrder) {
  constexpr std::uint32_t points = 100'000;
  std::mt19937 random(1);
  Mesh soup;
  for (std::uint32_t corner = 0; corner < 9 * points; ++corner) {
    const double zero = corner % 2 == 0 ? 0.0 : -0.0;
    soup.vertices.push_back({static_cast<double>(random() % points), zero, 1});
    if (corner % 3 == 2) soup.triangles.push_back({corner - 2, corner - 1, corner});
  }
  Welder welder(points);
  Mesh expected = soup;
  for (Triangle& triangle : expected.triangles) {
    for (std::uint32_t& corner : triangle) corner = welder.add(soup.vertices[corner]);
  }
  const Mesh read = parse_mesh(encoded(soup, Format::stl, false), {.format = Format::stl});
  EXPECT_TRUE(read.vertices == std::move(welder).take());
  EXPECT_TRUE(read.triangles == expected.triangles);
}

TEST(Reading, ReportsProgressAndCanBeCancelled) {
  const std::string text = encoded(double_soup(12000), Format::off, true);
  std::vector<double> steps;
  std::atomic<bool> cancel = false;
  const Context context{.progress = [&](double done) { steps.push_back(done); }, .cancel = &cancel};
  const auto read = [&] { return parse_mesh(text, {.format = Format::off}, context); };
  read();
  ASSERT_GT(steps.size(), 1U);
  EXPECT_TRUE(std::ranges::is_sorted(steps));
  EXPECT_EQ(steps.back(), 1);
  cancel = true;
  EXPECT_EQ(error_of(read).code(), ErrorCode::cancelled);
}

TEST(Writing, AReplacedFileKeepsItsPermissionsAndANewOneFollowsTheUmask) {
  const ScratchFolder folder;
  folder.put("old.off", "old");
  fs::permissions(folder / "old.off", fs::perms{0660});
  const mode_t old_mask = umask(022);
  write_mesh(folder / "old.off", wedge());
  write_mesh(folder / "new.off", wedge());
  umask(old_mask);
  EXPECT_EQ(fs::status(folder / "old.off").permissions(), fs::perms{0660});
  EXPECT_EQ(fs::status(folder / "new.off").permissions(), fs::perms{0644});
}

TEST(Writing, GoesThroughALinkWhetherOrNotItsTargetExists) {
  const ScratchFolder folder;
  fs::create_directory(folder / "store");
  fs::create_symlink("store/part.off", folder / "link.off");
  for (const Mesh& mesh : {Mesh{}, wedge()}) {
    write_mesh(folder / "link.off", mesh);
    EXPECT_TRUE(fs::is_symlink(folder / "link.off"));
    EXPECT_TRUE(same_mesh(read_mesh(folder / "store/part.off"), mesh));
  }
}

TEST(Writing, APipeStaysAPipe) {
  const ScratchFolder folder;
  const fs::path pipe = folder / "pipe.off";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
  write_mesh(pipe, wedge());
  std::string received(wedge_text(Format::off).size(), ' ');
  EXPECT_GT(read(reader, received.data(), received.size()), 0);
  close(reader);
  EXPECT_EQ(received, wedge_text(Format::off));
  EXPECT_TRUE(fs::is_fifo(pipe));
}

TEST(Writing, AnUnusablePathIsKnownBeforehand) {
  const ScratchFolder folder;
  fs::create_directory(folder / "folder.stl");
  fs::create_symlink("loop.stl", folder / "loop.stl");
  const auto code_for = [&](const char* name) {
    return error_of([&] { check_writable(folder / name); }).code();
  };
  EXPECT_EQ(code_for("part.3mf"), ErrorCode::unknown_format);
  EXPECT_EQ(code_for("absent/part.stl"), ErrorCode::io_failure);
  EXPECT_EQ(code_for("folder.stl"), ErrorCode::io_failure);
  EXPECT_EQ(code_for("loop.stl"), ErrorCode::io_failure);
  check_writable(folder / "part.stl");
  EXPECT_EQ(folder.names(), (Names{"folder.stl", "loop.stl"}));
}

TEST(Writing, AFailedStreamIsAnError) {
  std::ofstream unopened;
  const Error error = error_of([&] { write_mesh(unopened, wedge(), {.format = Format::obj}); });
  EXPECT_EQ(error.code(), ErrorCode::io_failure);
}

}  // namespace
}  // namespace cleave::io_fixtures
