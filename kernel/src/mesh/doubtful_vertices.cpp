#include "mesh/doubtful_vertices.hpp"

namespace cleave {
namespace {

constexpr std::size_t faces_per_task = 1 << 13;

std::uint64_t bit_of(std::uint32_t vertex) {
  return std::uint64_t{1} << (vertex * 0x9E3779B1 >> 26);
}

class Doubts {
 public:
  Doubts(const EdgeRings& rings, bool is_band, const ContactSearch& search)
      : triangles_(search.faces().triangles),
        rings_(rings),
        is_band_(is_band),
        search_(search),
        neighbours_(search.faces().vertices.size(), 0),
        marks_(neighbours_.size(), 0),
        apexes_(rings.size()) {}

  Vector<std::uint32_t> find() && {
    Job& job = search_.job();
    for (std::uint32_t face = 0; face < triangles_.size(); ++face) {
      if (face % faces_per_task == 0) job.checkpoint();
      const auto [a, b, c] = triangles_[face];
      const std::uint64_t bits = bit_of(a) | bit_of(b) | bit_of(c);
      std::ranges::copy(std::array{c, a, b}, &apexes_[std::size_t{3} * face]);
      const std::uint8_t mark = search_.is_flagged(face) ? has_flagged : has_unflagged;
      for (const std::uint32_t vertex : {a, b, c}) {
        neighbours_[vertex] |= bits;
        marks_[vertex] |= mark;
      }
    }
    Vector<Vector<HalfEdge>> parts((triangles_.size() + faces_per_task - 1) / faces_per_task);
    job.for_chunks(triangles_.size(), faces_per_task, [&](std::size_t begin, std::size_t end) {
      parts[begin / faces_per_task] = unusual_sides(begin, end);
    });
    bridged_.reserve(32);
    for (const Vector<HalfEdge>& part : parts) {
      for (const HalfEdge side : part) look_at(side);
    }
    if (!bridged_.empty()) test_bridged();
    return std::move(doubtful_);
  }

 private:
  enum Mark : std::uint8_t { has_flagged = 1, has_unflagged = 2, ends_a_bridge = 4 };

  [[nodiscard]] std::uint32_t apex(HalfEdge side) const { return apexes_[side]; }

  [[nodiscard]] bool may_be_joined(std::uint32_t v, std::uint32_t w) const {
    return (static_cast<int>((neighbours_[v] & bit_of(w)) != 0) &
            static_cast<int>((neighbours_[w] & bit_of(v)) != 0)) != 0;
  }

  // Whether the contact of the strangers would not be sought, though that of the neighbours is.
  [[nodiscard]] bool loses_flag(HalfEdge side) const {
    return (marks_[apex(side)] & has_unflagged) != 0 && search_.is_flagged(face_of(side)) &&
           !search_.is_flagged(face_of(rings_.next(side)));
  }

  // At least all the sides for which look_at() does something. A vertex is joined to itself, which
  // takes in open edges.
  [[nodiscard]] Vector<HalfEdge> unusual_sides(std::size_t begin, std::size_t end) const {
    Vector<HalfEdge> sides(3 * (end - begin) + 1);
    std::size_t count = 0;
    for (auto side = static_cast<HalfEdge>(3 * begin); side < 3 * end; ++side) {
      const std::uint32_t v = apex(side);
      const int unusual = static_cast<int>(may_be_joined(v, apex(rings_.next(side)))) |
                          static_cast<int>(rings_.is_crowded(side)) |
                          static_cast<int>(marks_[v] == has_flagged + has_unflagged);
      sides[count] = side;
      count += unusual & marks_[v];
    }
    return {sides.data(), sides.data() + count};
  }

  void look_at(HalfEdge side) {
    const HalfEdge other = rings_.next(side);
    if (other == side && is_band_) return;
    const std::uint32_t v = apex(side), w = apex(other);
    if (v == w || !rings_.is_pair(side) || loses_flag(side)) doubtful_.push_back(v);
    if (v == w || other < side || (marks_[w] & has_flagged) == 0 || !may_be_joined(v, w)) return;
    bridged_.push_back(side);
    marks_[v] |= ends_a_bridge;
    marks_[w] |= ends_a_bridge;
  }

  void test_bridged() {
    struct Bridge {
      std::uint64_t key;
      HalfEdge side;
    };
    Vector<Bridge> bridges;
    bridges.reserve(4 * bridged_.size());
    for (std::uint32_t face = 0; face < triangles_.size(); ++face) {
      const Triangle triangle = triangles_[face];
#pragma GCC unroll 3
      for (int k = 0; k < 3; ++k) {
        const Edge edge = {triangle[k], triangle[next_axis(k)]};
        const HalfEdge side = 3 * face + k;
        if ((marks_[edge[0]] & marks_[edge[1]] & ends_a_bridge) != 0 && rings_.next(side) <= side)
          bridges.push_back({key_of(edge), side});
      }
    }
    IndexTable table(2 * bridges.size());
    for (std::uint32_t i = 0; i < bridges.size(); ++i) table.add(mix_hash(0, bridges[i].key), i);
    for (const HalfEdge side : bridged_) {
      const std::uint64_t key = key_of({apex(side), apex(rings_.next(side))});
      const std::uint32_t found =
          table.find(mix_hash(0, key), [&](std::uint32_t i) { return bridges[i].key == key; });
      if (found != IndexTable::absent) test_across(side, bridges[found].side);
    }
  }

  // The edge of `side` may meet the triangles on `bridge` unseen.
  void test_across(HalfEdge side, HalfEdge bridge) {
    const Faces& faces = search_.faces();
    const auto [a, b] = edge_at(triangles_, side);
    int neighbours = 0;
    HalfEdge own = bridge;
    do {
      if (apex(own) == a || apex(own) == b) {
        ++neighbours;
      } else if (segment_meets(faces.vertices[a], faces.vertices[b], faces[face_of(own)])) {
        doubtful_.insert(doubtful_.end(), {apex(side), apex(rings_.next(side))});
      }
      own = rings_.next(own);
    } while (own != bridge);
    if (neighbours > 1) doubtful_.push_back(a);
  }

  std::span<const Triangle> triangles_;
  const EdgeRings& rings_;
  bool is_band_;
  const ContactSearch& search_;
  Vector<std::uint64_t> neighbours_;  // Of each vertex: the bit_of() each of them, and its own.
  Vector<std::uint8_t> marks_;
  Vector<std::uint32_t> apexes_;  // The corner opposite each side.
  Vector<HalfEdge> bridged_;      // One side of each edge ab that may have an edge vw: a bridge.
  Vector<std::uint32_t> doubtful_;
};

}  // namespace

Vector<std::uint32_t> doubtful_vertices(const EdgeRings& rings, bool is_band,
                                        const ContactSearch& search) {
  return Doubts(rings, is_band, search).find();
}

}  // namespace cleave
