#include "merge/uncut_faces.hpp"

#include "bsp/winding.hpp"

namespace cleave {
namespace {

std::uint64_t bits_of(double value) { return std::bit_cast<std::uint64_t>(value); }

std::uint64_t quick_hash(const Point& p) {
  return mix_hash(0, bits_of(p[0]) + std::rotl(bits_of(p[1]), 21) + std::rotl(bits_of(p[2]), 42));
}

bool same_bits(const Point& a, const Point& b) {
  return ((bits_of(a[0]) ^ bits_of(b[0])) | (bits_of(a[1]) ^ bits_of(b[1])) |
          (bits_of(a[2]) ^ bits_of(b[2]))) == 0;
}

// Calls visit(at, vertex) for corners of `face` that are certainly in the cell. `vertex` is null
// if `at` is exact.
template <class Visit>
void for_each_anchor(Face face, bool interior, const Box& cell, const Visit& visit) {
  if (face.is_fragment()) {
    for (const Corner& corner : face.fragment().polygon().corners) {
      const Vertex& vertex = *corner.vertex;
      if (holds(cell, vertex.PointEstimate::box()))
        visit(vertex.at, vertex.is_exact() ? nullptr : &vertex);
    }
    return;
  }
  const Source& source = face.triangle().source();
  for (const std::uint32_t corner : face.triangle().corners) {
    const Point& at = source.positions()[corner];
    if (source.error() == 0 && (interior || holds(cell, at))) visit(at, nullptr);
  }
}

// The patches of those faces of a node that have one standing.
class PatchLinks {
 public:
  struct Anchor {
    const Point* at;
    const Vertex* vertex;  // Null if `at` is exact.
  };

  // A link that is missed costs only another winding number. So the table keeps just the latest
  // vertex in each slot, and a patch's leader is simply overwritten.
  PatchLinks(const Node& node, const Box& cell, const Standing* standings, Standing wanted,
             Arena& arena) {
    static constexpr Point nowhere = {infinity, infinity, infinity};
    const auto count = static_cast<std::uint32_t>(node.count);
    const int bits = static_cast<int>(std::bit_width(count)) + 2;
    auto* const slots = arena.array<std::uint32_t>(std::size_t{1} << bits);
    std::fill_n(slots, std::size_t{1} << bits, 0);
    std::size_t corners = 1 + 3 * node.interior;
    for (const Face face : node.faces().subspan(node.interior))
      corners += face.is_fragment() ? face.fragment().polygon().size() : 3;
    auto* const anchors = anchors_ = arena.array<Anchor>(corners);
    auto* const face_at = arena.array<std::uint32_t>(corners);
    auto* const anchor_of = anchor_of_ = arena.array<std::uint32_t>(count);
    auto* const leader = leaders_ = arena.array<std::uint32_t>(count);
    anchors[0] = {&nowhere, nullptr};
    face_at[0] = 0;
    std::uint32_t used = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      anchor_of[i] = 0;
      leader[i] = i;
      if (standings[i] != wanted) continue;
      const auto link = [&](const Point& at, const Vertex* vertex) {
        std::uint32_t& slot = slots[quick_hash(at) >> (64 - bits)];
        const Anchor& seen = anchors[slot];
        bool same = same_bits(*seen.at, at);
        if (vertex != seen.vertex) {
          same = same && vertex != nullptr && seen.vertex != nullptr &&
                 identical(*vertex, *seen.vertex);
        }
        const std::uint32_t own = leader[i], other = leader[leader[same ? face_at[slot] : i]];
        leader[i] = leader[std::max(own, other)] = std::min(own, other);
        anchor_of[i] = slot = ++used;
        anchors[used] = {&at, vertex};
        face_at[used] = i;
      };
      for_each_anchor(node.faces()[i], i < node.interior, cell, link);
    }
  }

  // An earlier face of the same patch, or the face itself.
  [[nodiscard]] std::uint32_t leader(std::uint32_t face) const { return leaders_[face]; }

  // A corner of the face in the cell; null if it has none, or another standing.
  [[nodiscard]] const Anchor* anchor(std::uint32_t face) const {
    return anchor_of_[face] != 0 ? &anchors_[anchor_of_[face]] : nullptr;
  }

 private:
  Anchor* anchors_;
  std::uint32_t *anchor_of_, *leaders_;
};

// One operand of a contested cell. Its faces are numbered from 0.
struct Side {
  int operand;
  const Tree &own, &other;
  KnownBoxes other_boxes;
  const Box& cell;
  Operation operation;
  const Standing* standings;
  Fate* fates;

  void settle_clear_faces(Arena& arena) const {
    const PatchLinks links(*own.node(), cell, standings, Standing::clear, arena);
    for (std::uint32_t i = 0, count = static_cast<std::uint32_t>(own.count()); i < count; ++i) {
      fates[i] = fates[links.leader(i)];
      if (links.leader(i) != i || links.anchor(i) == nullptr) continue;
      const auto [at, vertex] = *links.anchor(i);
      const Vertex point =
          vertex == nullptr ? Vertex::exact(*at) : Vertex::inside(*vertex, *vertex, *vertex, 0);
      const bool inside = winding_at(other, cell, point, other_boxes) > 0;
      fates[i] = operation.fate(operand, inside, inside);
    }
  }

  // Where the two layers of a flush patch differ, all of it lies on the other operand's boundary,
  // and so in one plane. A lone face is left to be judged once, not in every cell.
  template <class PolygonOf>
  void settle_flush_faces(const PolygonOf& polygon, Arena& arena) const {
    struct Layers {
      std::uint32_t first;  // The patch's first face, whose entry holds the rest.
      std::uint32_t members = 0;
      int axis = no_axis;  // Set once the labels are known: those above and below along it.
      bool above = false, below = false;
    };
    const auto count = static_cast<std::uint32_t>(own.count());
    const PatchLinks links(*own.node(), cell, standings, Standing::flush, arena);
    auto* const patches = arena.array<Layers>(count);
    for (std::uint32_t i = 0; i < count; ++i) {
      patches[i] = {i};
      Layers& patch = patches[patches[i].first = patches[links.leader(i)].first];
      if (++patch.members < 2 || patch.axis != no_axis) continue;
      const Plane& plane = *polygon(i).support;
      const Vertex point = polygon(i).inner_point(0);
      if (!holds(cell, point.box())) continue;
      const auto windings =
          windings_beside(other, cell, point, plane, [](Face /*coincident*/) {}, other_boxes);
      if (!windings) continue;
      patch.axis = plane.dominant_axis();
      patch.above = windings->front > 0;
      patch.below = windings->back > 0;
      if (plane.normal_sign(patch.axis) < 0) std::swap(patch.above, patch.below);
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto [first, members, axis, above, below] = patches[patches[i].first];
      if (axis == no_axis) continue;
      const bool faces_up =
          above == below || polygon(i).support->normal_sign(axis) == own.face(i).orientation();
      fates[i] =
          faces_up ? operation.fate(operand, above, below) : operation.fate(operand, below, above);
    }
  }
};

}  // namespace

void settle_uncut_faces(const std::array<Tree, 2>& trees, const Box& cell, Operation operation,
                        int operand, const Standing* standings,
                        FunctionRef<const Polygon&(std::uint32_t)> polygon, Contest& contest,
                        Arena& arena) {
  constexpr std::ptrdiff_t worth_linking = 4;
  const auto second = static_cast<std::uint32_t>(trees[0].count());
  const std::uint32_t begin = operand == 0 ? 0 : second;
  const Side side = {
      operand, trees[operand], trees[1 - operand], contest.boxes_from(second - begin),
      cell,    operation,      standings + begin,  contest.fates.data() + begin};
  std::ptrdiff_t clear = 0, flush = 0;
  for (const Standing standing : std::span(side.standings, side.own.count())) {
    clear += standing == Standing::clear ? 1 : 0;
    flush += standing == Standing::flush ? 1 : 0;
  }
  if (clear > 0) side.settle_clear_faces(arena);
  if (flush >= worth_linking) {
    side.settle_flush_faces([&](std::uint32_t i) -> const Polygon& { return polygon(begin + i); },
                            arena);
  }
}

}  // namespace cleave
