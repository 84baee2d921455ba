#include "impostor.hpp"

#include <array>

#include "tokenizer.hpp"

namespace cleave::io {
namespace {

struct Signature {
  std::string_view start;  // In lower case.
  std::string_view description;
  std::optional<Format> format = {};
};

constexpr std::string_view web_page = "a web page, not a mesh; download the model itself";
constexpr std::string_view utf16 = "UTF-16 text; save it as UTF-8";

constexpr std::array<Signature, 12> signatures{{
    {"<!doctype html", web_page},
    {"<html", web_page},
    {"<?xml", "an XML document, not a mesh in a known format"},
    {"version https://git-lfs", "a Git LFS pointer, not a mesh; run 'git lfs pull'"},
    {"\xFF\xFE", utf16},
    {"\xFE\xFF", utf16},
    {"pk\x03\x04", "a ZIP archive; unpack it first"},
    {"\x1F\x8B", "compressed with gzip; unpack it first"},
    {"iso-10303-21", "a STEP model, not a mesh; export it as STL"},
    {"solid", "in STL format; give it the extension .stl", Format::stl},
    {"off", "in OFF format; give it the extension .off", Format::off},
    {"ply", "in PLY format; give it the extension .ply", Format::ply},
}};

}  // namespace

std::optional<std::string> describe_impostor(std::string_view bytes, Format expected) {
  std::string_view text = text_of(bytes);
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  for (const auto& [start, description, format] : signatures) {
    if (format != expected && begins_with(text, start)) {
      return "the file is " + std::string(description);
    }
  }
  return std::nullopt;
}

}  // namespace cleave::io
