#include "boundary/small_outline.hpp"

namespace cleave {
namespace {

using Number = SmallOutline::Number;
using Set = SmallOutline::Set;
constexpr std::size_t most_corners = SmallOutline::most_corners;

// Numbers distinct values in order of appearance.
template <class Value>
struct Numbering {
  std::array<Value, most_corners + 1> values;
  std::array<Number, 256> slots = {};  // One more than a number.
  Number count = 0;

  template <class Same>
  Number number_of(Value value, std::uint64_t hash, const Same& same) {
    std::size_t at = hash >> 56;
    while (slots[at] != 0 && !same(values[slots[at] - 1], value)) at = (at + 1) % slots.size();
    if (slots[at] == 0) {
      values[count] = value;
      slots[at] = ++count;
    }
    return slots[at] - 1;
  }
};

// Vertices that have come up at least once, and twice.
struct Ends {
  Set once, twice;

  void add(Set vertices) {
    twice |= once & vertices;
    once |= vertices;
  }
  [[nodiscard]] Set more_than(const Ends& other) const {
    return (once & ~other.once) | (twice & ~other.twice);
  }
};

class EdgeSums {
 public:
  struct Sum {
    Number from, to, line;
  };

  // Returns false if the ends make no sense, as where fragments overlap, or if the sums may cross.
  bool add_up(std::span<const Face> fragments) {
    for (const Face face : fragments) add_fragment(face);
    std::fill_n(targets_.begin(), vertices_.count, 0);
    for (Number line = 0; line < lines_.count; ++line) {
      if (!sum_edges(line)) return false;
    }
    // An edge between two triangles has a line in each.
    std::size_t kept = 0;
    for (const Sum sum : sums()) {
      edges_[kept] = sum;
      kept += (targets_[sum.to] & only(sum.from)) == 0 ? 1 : 0;
    }
    edge_count_ = kept;
    return true;
  }

  [[nodiscard]] std::span<const Sum> sums() const { return {edges_.data(), edge_count_}; }
  [[nodiscard]] const Vertex& vertex(Number number) const { return *vertices_.values[number]; }
  [[nodiscard]] Line line(Number number) const { return lines_.values[number]; }

 private:
  void add_fragment(Face face) {
    const auto number_of = [&](const Corner& corner) {
      return vertices_.number_of(corner.vertex, hash_of(corner.vertex->at),
                                 [](const Vertex* a, const Vertex* b) {
                                   return a == b || (a->at == b->at && identical(*a, *b));
                                 });
    };
    const std::span<const Corner> corners = face.fragment().polygon().corners;
    const Number first = number_of(corners[0]);
    Number to = first;
    for (std::size_t i = corners.size(); i-- > 0;) {
      const Number from = i == 0 ? first : number_of(corners[i]), fresh = lines_.count;
      heads_[fresh] = tails_[fresh] = {};
      const Number line =
          lines_.number_of(corners[i].line, corners[i].line.hash(), std::equal_to());
      heads_[line].add(only(face.flipped() ? from : to));
      tails_[line].add(only(face.flipped() ? to : from));
      to = from;
    }
  }

  // The ends that do not cancel pair up along the line.
  bool sum_edges(Number line) {
    const Ends &in = heads_[line], &out = tails_[line];
    const Set heads = in.more_than(out), tails = out.more_than(in);
    if ((in.twice & ~out.once) != 0 || (out.twice & ~in.once) != 0) return false;
    const auto add_edge = [&](Number from, Number to) {
      edges_[edge_count_++] = {from, to, line};
      targets_[from] |= only(to);
    };
    if (heads == 0 || tails == 0) return heads == tails;
    // Where three wedges meet, the outline may run straight through a corner along three lines.
    const Set passed = in.once & out.once & ~heads & ~tails;
    if ((passed_.twice & passed) != 0) return false;
    passed_.add(passed);
    if ((heads & (heads - 1)) == 0) {
      add_edge(lowest(tails), lowest(heads));
      return true;
    }
    std::array<Number, most_corners> ends;
    std::size_t count = 0;
    for (Set rest = heads | tails; rest != 0; rest &= rest - 1) ends[count++] = lowest(rest);
    const int along = dominant_axis(vertex(lowest(heads)).at - vertex(lowest(tails)).at);
    std::sort(ends.data(), ends.data() + count,
              [&](Number a, Number b) { return vertex(a).at[along] < vertex(b).at[along]; });
    for (std::size_t i = 0; i + 1 < count; i += 2) {
      const bool forwards = (tails & only(ends[i])) != 0;
      const Number from = ends[forwards ? i : i + 1], to = ends[forwards ? i + 1 : i];
      if ((tails & only(from)) == 0 || (heads & only(to)) == 0) return false;
      add_edge(from, to);
    }
    return count % 2 == 0;
  }

  Numbering<const Vertex*> vertices_;
  Numbering<Line> lines_;
  std::array<Ends, most_corners + 1> heads_, tails_;  // Of each line.
  Ends passed_ = {};                                  // The vertices that sums may pass over.
  std::array<Sum, most_corners> edges_;
  std::size_t edge_count_ = 0;
  std::array<Set, most_corners> targets_;  // Of the edges from each vertex.
};

}  // namespace

SmallOutline::SmallOutline(std::span<const Face> fragments) {
  std::size_t count = 0;
  for (std::size_t corners = 0; count < fragments.size(); ++count) {
    corners += fragments[count].fragment().polygon().size();
    if (corners > most_corners) break;
  }
  EdgeSums edges;
  if (!edges.add_up(fragments.first(count))) return;

  const std::span<const EdgeSums::Sum> sums = edges.sums();
  std::array<Set, most_corners>
      leaving;  // The sides that start at each vertex, and follow none yet.
  for (const auto& [from, to, line] : sums) leaving[from] = leaving[to] = 0;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    unpinched_ &= leaving[sums[i].from] == 0;
    leaving[sums[i].from] |= only(i);
    sides_[i] = {&edges.vertex(sums[i].from), edges.line(sums[i].line), 0, 0};
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    Set& onward = leaving[sums[i].to];
    if (onward == 0) return;
    sides_[i].next = lowest(onward);
    sides_[lowest(onward)].previous = static_cast<Number>(i);
    onward &= onward - 1;
  }
  taken_ = count;
  side_count_ = sums.size();
}

}  // namespace cleave
