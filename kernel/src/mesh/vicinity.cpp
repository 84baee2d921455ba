// Flagged boxes are drawn into a coarse grid of bits, and the other boxes are looked up in it. The
// map from a coordinate to its cell never decreases, so boxes that meet share a cell, however it
// rounds.
#include "mesh/vicinity.hpp"

namespace cleave {
namespace {

class BitGrid {
 public:
  using Cell = Triple<std::uint8_t>;

  // A surface of n triangles is about sqrt(n) across. A few to a cell keep big ones cheap to draw.
  BitGrid(const Box& bounds, std::size_t triangles)
      : bounds_(bounds),
        width_(std::clamp(static_cast<int>(std::sqrt(triangles) / 4), 1, 62) + 2),
        rows_(static_cast<std::size_t>(width_) * width_, 0) {}

  // The outermost cells hold all that is out of bounds.
  [[nodiscard]] Cell cell_of(const Point& p) const {
    Cell cell;
    for (int k = 0; k < 3; ++k) {
      const double part = (p[k] - bounds_.low[k]) / std::max(bounds_.size()[k], underflow_error);
      const double inner = 1 + std::min(part * (width_ - 2), width_ - 3.0);
      cell[k] =
          static_cast<std::uint8_t>(p[k] > bounds_.high[k] ? width_ - 1 : std::max(0.0, inner));
    }
    return cell;
  }

  void draw(const Triple<Cell>& corners) {
    for_rows(corners, [&](std::size_t row, std::uint64_t bits) { rows_[row] |= bits; });
  }

  [[nodiscard]] bool meets(const Triple<Cell>& corners) const {
    std::uint64_t common = 0;
    for_rows(corners, [&](std::size_t row, std::uint64_t bits) { common |= rows_[row] & bits; });
    return common != 0;
  }

 private:
  template <class Visit>
  void for_rows(const Triple<Cell>& c, const Visit& visit) const {
    Triple<int> low, high;
    for (int k = 0; k < 3; ++k) {
      low[k] = std::min(std::min(c[0][k], c[1][k]), c[2][k]);
      high[k] = std::max(std::max(c[0][k], c[1][k]), c[2][k]);
    }
    const std::uint64_t bits = UINT64_MAX >> (63 - high[0] + low[0]) << low[0];
    for (int z = low[2]; z <= high[2]; ++z) {
      for (int y = low[1]; y <= high[1]; ++y) visit(z * width_ + y, bits);
    }
  }

  Box bounds_;
  int width_;
  Vector<std::uint64_t> rows_;
};

Vector<std::uint8_t> near_flagged(const Faces& faces, std::span<const std::uint8_t> flagged,
                                  Job& job) {
  constexpr std::size_t chunk = 1 << 14;
  Box bounds = Box::nothing();
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    if (flagged[face] != 0) bounds.include(box_around(faces[face]));
  }
  Vector<std::uint8_t> is_near(faces.size(), 0);
  if (bounds.is_empty()) return is_near;

  BitGrid grid(bounds, faces.size());
  Vector<BitGrid::Cell> cells(faces.vertices.size());
  job.for_chunks(cells.size(), chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) cells[i] = grid.cell_of(faces.vertices[i]);
  });
  const auto corners = [&](std::size_t face) {
    const auto [a, b, c] = faces.triangles[face];
    return Triple<BitGrid::Cell>{cells[a], cells[b], cells[c]};
  };
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    if (flagged[face] == 0) continue;
    job.checkpoint();
    grid.draw(corners(face));
  }
  job.for_chunks(faces.size(), chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t face = begin; face < end; ++face) {
      is_near[face] = flagged[face] != 0 || grid.meets(corners(face)) ? 1 : 0;
    }
  });
  return is_near;
}

}  // namespace

Vicinity vicinity_of(const Faces& faces, std::span<const std::uint8_t> flagged, Job& job) {
  const Vector<std::uint8_t> is_near = near_flagged(faces, flagged, job);
  Vicinity vicinity;
  Vector<std::uint32_t> numbers(faces.vertices.size(), no_index);
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    if (is_near[face] == 0) continue;
    job.checkpoint();
    for (std::uint32_t& corner : vicinity.triangles.emplace_back(faces.triangles[face])) {
      if (numbers[corner] == no_index) {
        numbers[corner] = static_cast<std::uint32_t>(vicinity.vertices.size());
        vicinity.vertices.push_back(faces.vertices[corner]);
      }
      corner = numbers[corner];
    }
    vicinity.flagged.push_back(flagged[face]);
    vicinity.faces.push_back(face);
  }
  return vicinity;
}

}  // namespace cleave
