// Wavefront OBJ. All groups and objects make one mesh; only "v" and "f" statements shape it.
#include <algorithm>
#include <utility>

#include "face_list.hpp"
#include "formats.hpp"
#include "tokenizer.hpp"

namespace cleave::io {
namespace {

// Programs invent statements of their own, so any that is spelled like a name is passed over.
bool is_statement(std::string_view word) {
  return matches(word, "curv2") ||
         std::ranges::all_of(word, [](char c) { return is_letter(c) || c == '_'; });
}

// What exporters write even for an empty scene.
bool is_preamble(std::string_view word) {
  return std::ranges::any_of(std::array{"mtllib", "usemtl", "o", "g", "s"},
                             [&](const char* keyword) { return matches(word, keyword); });
}

class ObjReader {
 public:
  explicit ObjReader(Source& source) : source_(source), text_(source), faces_(source) {}

  Mesh read() && {
    for (bool more = text_.next_word(); more; more = text_.next_line()) read_statement();
    if (highest_index_ > static_cast<std::int64_t>(vertices_.size())) {
      fail_index(highest_index_, highest_index_place_);
    }
    if (vertices_.empty() && first_other_ != nullptr) {
      text_.fail_expecting("vertices and faces", first_other_);
    }
    return std::move(faces_).finish(std::move(vertices_));
  }

 private:
  void read_statement() {
    const std::string_view keyword = text_.word();
    if (matches(keyword, "v")) return vertices_.push_back(text_.point());
    if (matches(keyword, "f") || matches(keyword, "fo")) return read_face();
    if (matches(keyword, "surf")) {
      text_.fail("free-form surfaces are not read; export the model as a polygon mesh");
    }
    if (!is_statement(keyword)) text_.fail_expecting("a statement such as 'v'", keyword.data());
    if (first_other_ == nullptr && !is_preamble(keyword)) first_other_ = keyword.data();

    // Names and paths may end in a backslash. Only lists of numbers go on to the next line.
    if (is_preamble(keyword)) return;
    while (text_.has_word()) text_.word();
  }

  void read_face() {
    while (faces_.open_corners() < 3 || text_.has_word()) {
      faces_.add_corner(resolve(text_.integer("a vertex index", '/')));
      text_.skip_rest_of_word();
    }
    faces_.end_face();
  }

  // A negative index counts back from here. A positive one may name a vertex that comes later.
  std::uint32_t resolve(std::int64_t index) {
    const auto known = static_cast<std::int64_t>(vertices_.size());
    if (index == 0 || index < -known) fail_index(index, text_.position());
    if (index > highest_index_) {
      highest_index_ = index;
      highest_index_place_ = text_.position();
    }
    return static_cast<std::uint32_t>(index < 0 ? known + index : index - 1);
  }

  [[noreturn]] void fail_index(std::int64_t index, const char* place) const {
    source_.fail_at_line(place, "vertex index " + std::to_string(index) +
                                    " is out of range: there are " +
                                    std::to_string(vertices_.size()) + " vertices, counted from 1");
  }

  Source& source_;
  Tokenizer text_;
  FaceList faces_;
  std::vector<Vec3> vertices_;
  std::int64_t highest_index_ = 0;
  const char* highest_index_place_ = nullptr;
  const char* first_other_ = nullptr;  // The first statement that an empty scene would not have.
};

}  // namespace

Mesh read_obj(Source& source) { return ObjReader(source).read(); }

void write_obj(const Mesh& mesh, Sink& sink) {
  sink.expect_items(mesh.vertices.size() + mesh.triangles.size());
  sink.next().text("# OBJ from cleave\n");
  sink.list(mesh.vertices.size(),
            [&](Block& out, std::size_t i) { out.text("v ", mesh.vertices[i], "\n"); });
  sink.list(mesh.triangles.size(), [&](Block& out, std::size_t i) {
    const auto& [a, b, c] = mesh.triangles[i];
    out.text("f ", a + 1, " ", b + 1, " ", c + 1, "\n");
  });
}

}  // namespace cleave::io
