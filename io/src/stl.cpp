// Reading STL. Stored normals are not used: they are often wrong, and the order of the corners
// decides.
#include <algorithm>
#include <bit>
#include <streambuf>
#include <utility>

#include "cleave/weld.hpp"
#include "face_list.hpp"
#include "formats.hpp"
#include "stl_facets.hpp"
#include "tokenizer.hpp"

namespace cleave::io {
namespace {

constexpr std::size_t header_size = stl_title_size + sizeof(std::uint32_t);

std::uint64_t declared_facets(std::string_view bytes, std::endian order) {
  return load<std::uint32_t>(bytes.data() + stl_title_size, order);
}

std::uint64_t size_for(std::uint64_t facets) { return header_size + stl_facet_size * facets; }

bool size_fits_count(std::string_view bytes, std::endian order) {
  return bytes.size() == size_for(declared_facets(bytes, order));
}

// Binary files may begin with "solid" too, and may have a wrong size. But their count or their
// first facets hold a zero byte, which text does not.
bool is_binary(std::string_view bytes) {
  if (bytes.size() < header_size) return bytes.contains('\0');
  return size_fits_count(bytes, std::endian::little) ||
         bytes.substr(stl_title_size, 4 * stl_facet_size).contains('\0');
}

// The declared count, unless whole facets follow that the writer forgot to count.
std::uint64_t count_facets(const Source& source, std::endian order) {
  const std::string_view body = source.bytes().substr(header_size);
  const std::uint64_t declared = declared_facets(source.bytes(), order);
  source.check_room(body.data(), declared, stl_facet_size, "facets");

  const std::string_view tail = body.substr(declared * stl_facet_size);
  if (is_text_or_padding(tail) || (declared > 0 && tail.size() < stl_facet_size)) return declared;
  if (is_text_or_padding(tail.substr(tail.size() - tail.size() % stl_facet_size))) {
    return body.size() / stl_facet_size;
  }
  source.fail("the header promises " + std::to_string(declared) + " facets, and the " +
              std::to_string(tail.size()) + " bytes after them are not whole facets");
}

Mesh read_binary(Source& source) {
  const std::string_view bytes = source.bytes();
  if (bytes.size() < header_size) source.fail("the file is cut short: it ends in its header");
  const std::endian order =
      size_fits_count(bytes, std::endian::big) ? std::endian::big : std::endian::little;
  const char* next = bytes.data() + header_size;
  const auto next_block = [&](std::size_t size) { return std::exchange(next, next + size); };
  return read_stl_facets(count_facets(source, order), order, next_block, source.name(),
                         source.context());
}

// Line breaks count as spaces, except that they end a solid's name. The space in "outer loop" and
// those in "end loop", "end facet" and "end solid" are optional.
class AsciiReader {
 public:
  explicit AsciiReader(Source& source)
      : text_(source), faces_(source), welder_(source.bytes().size() / bytes_per_vertex) {}

  Mesh read() && {
    // Only a facet or "endsolid" may end the text.
    do {
      expect("solid");
      text_.skip_line();
      if (!text_.next_word()) text_.fail_expecting("'facet' or 'endsolid'");
      while (take("facet")) read_facet();
      if (!text_.next_word()) break;
      if (!take("end")) text_.fail_expecting("'facet' or 'endsolid'");
      expect("solid");
    } while (text_.next_line());
    return std::move(faces_).finish(std::move(welder_).take());
  }

 private:
  static constexpr std::size_t bytes_per_vertex = 500;  // Usually: two facets.

  bool take(std::string_view keyword) { return text_.next_word() && text_.take(keyword); }

  void expect(std::string_view keyword) {
    if (!take(keyword)) text_.fail_expecting(excerpt(keyword));
  }

  void expect_end(std::string_view keyword) {
    const char* const start = text_.position();
    if (take("end") && take(keyword)) return;
    text_.fail_expecting("'end" + std::string(keyword) + "'", start);
  }

  void read_facet() {
    if (take("normal")) skip_normal();
    expect("outer");
    expect("loop");
    while (take("vertex")) faces_.add_corner(welder_.add(text_.point()));
    if (faces_.open_corners() < 3) text_.fail_expecting("'vertex'");
    faces_.end_face();
    expect_end("loop");
    text_.next_word();
    expect_end("facet");
  }

  // A normal may be missing or hold anything, such as "-1.#IND00".
  void skip_normal() {
    for (int i = 0; i < 3 && text_.has_word() && to_lower(*text_.position()) != 'o'; ++i) {
      text_.skip_to_space();
    }
  }

  Tokenizer text_;
  FaceList faces_;
  Welder welder_;
};

}  // namespace

Mesh read_stl(Source& source) {
  return is_binary(source.bytes()) ? read_binary(source) : AsciiReader(source).read();
}

// Saves a copy that would be twice the size of the mesh.
std::optional<Mesh> stream_stl(std::streambuf& file, std::uint64_t size, const std::string& name,
                               const Context& context) {
  if (size < header_size) return std::nullopt;
  std::string block;
  const auto next_block = [&](std::size_t wanted) {
    block.resize(wanted);
    if (std::cmp_less(file.sgetn(block.data(), static_cast<std::streamsize>(wanted)), wanted)) {
      fail(ErrorCode::io_failure, name, "the file shrank while it was being read");
    }
    return block.data();
  };
  const std::uint64_t count =
      declared_facets({next_block(header_size), header_size}, std::endian::little);
  if (size != size_for(count)) return std::nullopt;
  return read_stl_facets(count, std::endian::little, next_block, name, context);
}

}  // namespace cleave::io
