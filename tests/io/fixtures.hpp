// A small solid in each format, and scratch folders.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "cleave/io.hpp"

namespace cleave::io_fixtures {

inline constexpr std::array all_formats{Format::stl, Format::off, Format::obj, Format::ply};

// Its vertices are in order of first use, as an STL reader numbers them.
inline Mesh wedge() {
  return {{{0, 0, 0}, {0, 2.5, 0}, {1.5, 0, 0}, {0, 0, 0.25}},
          {{0, 1, 2}, {0, 2, 3}, {2, 1, 3}, {0, 3, 1}}};
}

inline bool same_mesh(const Mesh& a, const Mesh& b) {
  return a.vertices == b.vertices && a.triangles == b.triangles;
}

inline std::string encoded(const Mesh& mesh, Format format, bool ascii) {
  std::ostringstream stream;
  write_mesh(stream, mesh, {.format = format, .ascii = ascii});
  return stream.str();
}

inline std::string wedge_text(Format format) { return encoded(wedge(), format, true); }
inline std::string wedge_bytes(Format format) { return encoded(wedge(), format, false); }

inline Mesh parsed(const std::string& bytes, Format format) {
  return parse_mesh(bytes, {.format = format, .name = "part"});
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  std::size_t at = text.find(from);
  if (at == std::string::npos) throw std::logic_error("the fixture has no " + from);
  for (; at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

template <class... Numbers>
std::string packed(std::endian order, Numbers... numbers) {
  std::string bytes;
  const auto append = [&](auto number) {
    auto raw = std::bit_cast<std::array<char, sizeof(number)>>(number);
    if (order != std::endian::native) std::ranges::reverse(raw);
    bytes.append(raw.data(), raw.size());
  };
  (append(numbers), ...);
  return bytes;
}

inline std::string with_facet_count(std::string stl, std::uint32_t count) {
  return stl.replace(80, 4, packed(std::endian::little, count));
}

// The Error that `action` throws.
template <class Action>
Error error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("the call did not fail");
}

inline std::string contents(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "cleave-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no scratch folder");
    path_ = pattern;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  void put(const std::string& name, const std::string& bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
  }

  [[nodiscard]] std::set<std::string> names() const {
    std::set<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) {
      found.insert(entry.path().filename());
    }
    return found;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace cleave::io_fixtures
