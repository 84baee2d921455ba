// A file as people and programs really save it reads the same as a clean one.
#include <gtest/gtest.h>

#include <cctype>
#include <cmath>

#include "io/fixtures.hpp"

namespace cleave::io_fixtures {
namespace {

using namespace std::string_literals;
constexpr std::endian little = std::endian::little, big = std::endian::big;

void expect_wedges(Format format, const std::vector<std::string>& spellings) {
  const ScratchFolder folder;
  for (const std::string& spelling : spellings) {
    SCOPED_TRACE(spelling);
    EXPECT_TRUE(same_mesh(parsed(spelling, format), wedge()));
    folder.put("part", spelling);
    EXPECT_TRUE(same_mesh(read_mesh(folder / "part", {.format = format}), wedge()));
  }
}

TEST(Spellings, OfTextInEveryFormat) {
  for (const Format format : all_formats) {
    const std::string text = wedge_text(format);
    std::string upper = text;
    for (char& c : upper) c = static_cast<char>(std::toupper(c));
    expect_wedges(format, {text, upper, "\xEF\xBB\xBF" + text, "\n \n" + text, text + "\x1A",
                           text + "\0\0"s, text.substr(0, text.size() - 1),
                           replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"),
                           replaced(text, "\n", " \n\n\t"), replaced(text, " ", " \t")});
  }
}

TEST(Spellings, OfNumbersInEveryFormat) {
  for (const Format format : all_formats) {
    for (const char* quarter :
         {".25", "+0.25", "0,25", "25e-2", "2.500000E-001", "2.5D-01", "+2,5e-1", "25.e-2"}) {
      expect_wedges(format, {replaced(wedge_text(format), "0.25", quarter)});
    }
    expect_wedges(format, {replaced(wedge_text(format), "2.5 0\n", "2.5 1e-999\n")});
  }
}

TEST(Spellings, OfAsciiStl) {
  const std::string text = wedge_text(Format::stl);
  const std::string facets = text.substr(text.find('\n'));
  expect_wedges(Format::stl,
                {replaced(text, " cleave", ""), replaced(text, "cleave", "facet #2 \xD8 vertex\\"),
                 replaced(text, "end", "end "), replaced(text, "endsolid ", "endsolid"),
                 replaced(text, "endsolid cleave\n", ""), replaced(text, "normal 0 0 -1", ""),
                 replaced(text, "normal 0 0 -1", "normal nan -nan(ind) -1.#IND00"),
                 replaced(text, "endfacet\n  facet", "endfacet\nendsolid\nsolid patch\nfacet"),
                 replaced(text, "vertex 0 0 0\n      vertex 1.5", "vertex -0 0 -0.0 vertex 1.5"),
                 "solid\n" + replaced(facets, "\n", " ")});
}

TEST(Spellings, OfBinaryStl) {
  const std::string bytes = wedge_bytes(Format::stl);
  const std::string headed_solid = "solid part\n" + bytes.substr(11);
  std::string swapped = bytes.substr(0, 80) + packed(big, 4);
  for (std::size_t facet = 84; facet < bytes.size(); facet += 50) {
    for (std::size_t at = facet; at < facet + 48; at += 4) {
      swapped += {bytes[at + 3], bytes[at + 2], bytes[at + 1], bytes[at]};
    }
    swapped += "\x1F\xFC";
  }
  expect_wedges(Format::stl, {bytes, headed_solid, swapped, bytes + "\r\n", bytes + "\xFF\x01",
                              headed_solid + std::string(500, '\0'), bytes + std::string(100, 'x'),
                              with_facet_count(bytes, 0), with_facet_count(bytes, 3) + "\n",
                              std::string(bytes).replace(84, 4, packed(little, std::nanf(""))),
                              std::string(bytes).replace(96, 4, packed(little, -0.0F))});
}

TEST(Spellings, OfOff) {
  const std::string text = wedge_text(Format::off);
  std::string binary = "OFF BINARY\n" + packed(big, 4, 4, 0);
  const Mesh mesh = wedge();
  for (const auto& [x, y, z] : mesh.vertices) binary += packed<float, float, float>(big, x, y, z);
  for (const auto& [a, b, c] : mesh.triangles) binary += packed(big, 3, a, b, c, 1, 0.5F);
  expect_wedges(
      Format::off,
      {replaced(text, "OFF\n", "OFF"), replaced(text, "OFF\n", "OFF "), replaced(text, "OFF\n", ""),
       replaced(text, "4 4 0", "4 4"), "# made by hand\n" + replaced(text, "\n", "# 1 2 3 \\\n#\n"),
       replaced(replaced(text, "OFF", "STCNOFF"), " 0\n", " 0 255 0.5 nan\n"),
       replaced(text, "3 0 2 3", "3.0 +0 2 3e0 255 0 0"), text + "0 1\n1 2\n",
       replaced(text, "4 4 0", "4 6 0") + "2 0 1\n1 3\n", binary});
}

TEST(Spellings, OfObj) {
  const std::string text = wedge_text(Format::obj);
  const std::size_t faces = text.find("\nf ") + 1;
  expect_wedges(
      Format::obj,
      {replaced(text, "f 1 2 3", "f 1/1/1 2//1 3/1/ # face"),
       replaced(text, "f 1 2 3", "f -4 -3/-1 -2"), replaced(text, "f 1 2 3", "f 1 \\\r\n 2\\\n3"),
       replaced(text, "0.25", "0.25 1 0.5 0"), text.substr(faces) + text.substr(0, faces),
       "mtllib C:\\parts\\\n" + text + "g f 1\nvt 0 0\nl 1 2 \\\n 3\nown_tag 1\n"});
}

TEST(Spellings, OfAsciiPly) {
  const std::string text = wedge_text(Format::ply);
  expect_wedges(Format::ply,
                {replaced(text, "vertex_indices", "vertex_index"),
                 replaced(text, "uchar int", "uint8 uint32"),
                 replaced(text, "comment", "obj_info end_header\nMade as"),
                 replaced(text, "3 0 1 2", "3 0 1 2 6 0 0 1 0 0 1"),
                 replaced(text, "end_header", "element note 99999999999\nend_header")});
}

TEST(Spellings, OfBinaryPly) {
  const Mesh mesh = wedge();
  for (const std::endian order : {little, big}) {
    const std::string header =
        "ply\nformat binary_"s + (order == big ? "big" : "little") +
        "_endian 1.0\nelement camera 1\nproperty uchar lens\n"
        "element face 4\nproperty list int ushort vertex_indices\nproperty list uchar float uv\n"
        "element vertex 4\nproperty float z\nproperty short id\nproperty double x\n"
        "property float32 y\nend_header\n";
    std::string body = "\n";
    for (const Triangle& triangle : mesh.triangles) {
      body += packed(order, 3);
      for (const std::uint32_t i : triangle) body += packed<std::uint16_t>(order, i);
      body += packed(order, char{2}, 0.5F, 1.0F);
    }
    for (const auto& [x, y, z] : mesh.vertices) {
      body += packed<float, short, double, float>(order, z, 7, x, y);
    }
    expect_wedges(Format::ply,
                  {header + body, header + body + "\n", replaced(header, "\n", "\r\n") + body,
                   replaced(header, "\n", "\r") + body});
  }
}

TEST(Spellings, TriangleStripsKeepTheirOrientation) {
  std::string text = replaced(wedge_text(Format::ply), "face 4", "tristrips 1");
  text.replace(text.find("3 0 1 2"), std::string::npos, "8 0 1 2 3 -1 0 2 3\n");
  const std::vector<Triangle> expected{{0, 1, 2}, {2, 1, 3}, {0, 2, 3}};
  EXPECT_EQ(parsed(text, Format::ply).triangles, expected);
}

TEST(Polygons, ANonConvexFaceIsCoveredOnceAndFacesKeepTheirOrder) {
  // A dart, listed from a corner whose fan would leave it.
  const Mesh mesh = parsed(
      "v 4 0 0\nv 1 1 0\nv 0 4 0\nv 0 0 0\nv 0 0 1\nf 1 2 5\nf 1 2 3 4\nf 3 4 5", Format::obj);
  ASSERT_EQ(mesh.triangles.size(), 4U);
  EXPECT_EQ(mesh.triangles.front(), (Triangle{0, 1, 4}));
  EXPECT_EQ(mesh.triangles.back(), (Triangle{2, 3, 4}));
  for (const int i : {1, 2}) {
    const auto corner = [&](int k) { return mesh.vertices[mesh.triangles[i][k]]; };
    const Vec3 a = corner(0), b = corner(1), c = corner(2);
    EXPECT_EQ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x), 4);
  }
}

TEST(FormatNames, IgnoreLetterCase) {
  EXPECT_EQ(format_of("a.b/PART v1.5.STL"), Format::stl);
  EXPECT_EQ(format_named("Ply"), Format::ply);
  EXPECT_EQ(format_of("part.stl.gz"), std::nullopt);
  EXPECT_EQ(format_of("stl"), std::nullopt);
}

}  // namespace
}  // namespace cleave::io_fixtures
