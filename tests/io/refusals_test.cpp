// A broken file gets an error with its cause and place, never a partial mesh.
#include <gtest/gtest.h>

#include <limits>

#include "io/fixtures.hpp"

namespace cleave::io_fixtures {
namespace {

using namespace std::string_literals;

struct Refusal {
  std::string bytes;
  std::string message;  // A part of it.
};

void expect_error(const Error& error, ErrorCode code, const std::string& message) {
  EXPECT_EQ(error.code(), code) << error.what();
  EXPECT_TRUE(std::string(error.what()).contains(message))
      << error.what() << "\nlacks: " << message;
}

void expect_refusals(Format format, const std::vector<Refusal>& refusals) {
  for (const Refusal& refusal : refusals) {
    SCOPED_TRACE(refusal.bytes);
    const Error error = error_of([&] { parsed(refusal.bytes, format); });
    expect_error(error, ErrorCode::malformed_file, refusal.message);
    EXPECT_EQ(error.place().file, "part");
  }
}

TEST(Refusals, OfWhatIsNoMesh) {
  for (const Format format : all_formats) {
    expect_refusals(format, {{"", "part: the file is empty"},
                             {" \r\n", "the file is empty"},
                             {"\n<!DOCTYPE html>\n<html>", "a web page"},
                             {"version https://git-lfs.github.com/spec/v1\nsize 9\n", "Git LFS"},
                             {"\xFF\xFEv\0 \0"s, "UTF-16"},
                             {"PK\x03\x04...", "ZIP"},
                             {"Not Found\n", "part:1: expected"}});
  }
  expect_refusals(Format::stl, {{wedge_text(Format::off), "the extension .off"}});
  expect_refusals(Format::obj, {{wedge_text(Format::stl), "the extension .stl"}});
}

TEST(Refusals, OfBadCoordinates) {
  for (const Format format : all_formats) {
    const auto with = [&](const char* word) { return replaced(wedge_text(format), "2.5", word); };
    expect_refusals(format, {{with("nan"), "a finite coordinate, but found 'nan'"},
                             {with("-inf"), "a finite coordinate"},
                             {with("1e999"), "a finite coordinate"},
                             {with("2.5mm"), "found '2.5mm'"},
                             {with("1,002.5"), "found '1,002.5'"},
                             {with("+-2"), "found '+-2'"},
                             {with("\x1B[2J"), "found '\\x1b[2J'"},
                             {with(""), "the line ends where a coordinate should be"}});
  }
}

TEST(Refusals, CountLinesWithAnyEnding) {
  const std::string text = replaced(wedge_text(Format::off), "1.5", "x");
  for (const char* ending : {"\n", "\r", "\r\n"}) {
    const Error error = error_of([&] { parsed(replaced(text, "\n", ending), Format::off); });
    EXPECT_EQ(error.place().line, 5U);
    EXPECT_STREQ(error.what(), "part:5: expected a coordinate, but found 'x'");
  }
}

TEST(Refusals, OfEveryPrefixOfAFileWithCounts) {
  for (const Format format : {Format::stl, Format::off, Format::ply}) {
    const std::string bytes = wedge_bytes(format);
    for (std::size_t size = 0; size + 1 < bytes.size(); ++size) {
      expect_refusals(format, {{bytes.substr(0, size), "part:"}});
    }
  }
}

TEST(Refusals, OfStl) {
  const std::string text = wedge_text(Format::stl), bytes = wedge_bytes(Format::stl);
  const std::string nan = packed(std::endian::little, std::numeric_limits<float>::quiet_NaN());
  expect_refusals(
      Format::stl,
      {{"solid part\n", "cut short"},
       {text.substr(0, text.rfind("endloop")), "cut short"},
       {replaced(text, "      vertex 0 2.5 0\n", ""), "part:6: expected 'vertex'"},
       {replaced(text, "2.5 0", "2.5 0 1"), "expected 'vertex', but found '1'"},
       {text + "facet", "expected 'solid'"},
       {with_facet_count(bytes, 4'000'000'000), "promises 4000000000 facets"},
       {with_facet_count(bytes, 0).substr(0, 250), "not whole facets"},
       {bytes + bytes, "not whole facets"},
       {std::string(bytes).replace(100, 4, nan), "facet 1 has a coordinate that is NaN"}});
}

TEST(Refusals, OfOff) {
  const std::string text = wedge_text(Format::off);
  expect_refusals(
      Format::off,
      {{replaced(text, "3 0 3 1", "3 0 4 1"), "part:10: vertex index 4 is out of range"},
       {replaced(text, "3 0 3 1", "3 0 -1 1"), "index -1 is out of range"},
       {replaced(text, "3 0 3 1", "3 0 2.5 1"), "expected a vertex index"},
       {replaced(text, "4 4 0", "3000000000 4 0"), "promises 3000000000 vertices"},
       {replaced(text, "4 4 0", "4 6000000000 0"), "promises 6000000000 faces"},
       {replaced(text, "4 4 0", "4 -4 0"), "expected the number of faces"},
       {replaced(text, "4 4 0", "4 3 0"), "part:10: the file holds more"},
       {"4" + text, "four-dimensional"},
       {"OFF 1 0 0\n1 2 3\n", "point cloud"}});
}

TEST(Refusals, OfObj) {
  const std::string text = wedge_text(Format::obj);
  expect_refusals(Format::obj, {{text + "f 0 1 2\n", "part:10: vertex index 0"},
                                {text + "f 1 2 5\nf 1 2 3\n", "part:10: vertex index 5"},
                                {text + "f 1 2 4294967297\n", "out of range"},
                                {text + "f 1 2 -5\n", "vertex index -5"},
                                {text + "f 1 2", "cut short"},
                                {text + "f1 2 3\n", "found 'f1'"},
                                {text + "surf 0 1 0 1 1 2 3 4\n", "free-form"},
                                {"v 1 2 3\n", "point cloud"}});
}

TEST(Refusals, OfPly) {
  const std::string text = wedge_text(Format::ply), bytes = wedge_bytes(Format::ply);
  expect_refusals(Format::ply,
                  {{replaced(text, "3 0 3 1", "3 0 3 4"), "vertex index 4 is out of range"},
                   {replaced(text, "3 0 3 1", "-3 0 3 1"), "length is negative"},
                   {replaced(text, "double z", "double w"), "no x, y and z"},
                   {replaced(text, "double z", "double y"), "declared twice"},
                   {replaced(text, "double z", "real z"), "expected a type"},
                   {replaced(text, "vertex_indices", "corners"), "no list of vertex_indices"},
                   {replaced(text, "face 4", "face 3"), "holds more"},
                   {replaced(bytes, "face 4", "face 3"), "holds more"},
                   {replaced(bytes, "vertex 4", "vertex 5000000000"), "promises 5000000000"},
                   {encoded({{{1, 2, 3}}, {}}, Format::ply, false), "point cloud"}});
}

TEST(Refusals, OfPaths) {
  const ScratchFolder folder;
  folder.put("part.3mf", "x");
  folder.put("huge.stl", "");
  std::filesystem::resize_file(folder / "huge.stl", max_input_bytes + 1);
  const auto reading = [&](const char* name) {
    return error_of([&] { return read_mesh(folder / name); });
  };
  expect_error(reading("absent.stl"), ErrorCode::io_failure, "absent.stl: cannot read: No such");
  expect_error(reading(""), ErrorCode::io_failure, "Is a directory");
  expect_error(reading("part.3mf"), ErrorCode::unknown_format, ".stl, .off, .obj or .ply");
  expect_error(reading("huge.stl"), ErrorCode::limit_exceeded, "16 GiB");
}

TEST(Refusals, OfAFailedStream) {
  std::ifstream unopened;
  unopened.setstate(std::ios::failbit);
  expect_error(error_of([&] { return read_mesh(unopened, {.format = Format::off}); }),
               ErrorCode::io_failure, "input: cannot read");
}

}  // namespace
}  // namespace cleave::io_fixtures
