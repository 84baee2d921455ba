#include "mesh/pair_sieve.hpp"

#include <cstring>

#include "mesh/separation.hpp"
#include "runtime/wide.hpp"

namespace cleave {
namespace {

using Item = PatchTree::Item;

// Bit 8 j + i is set if the box of rows[i] meets that of columns[j], and they have no vertex in
// common. There are eight columns.
std::uint64_t near_strangers(PairSieve::Items rows, const Item* columns) {
  static_assert(PatchTree::leaf_size == 8);
  using WideMask = decltype(WideLanes{} < 0);
  std::uint64_t bits = 0;
  constexpr int width = sizeof(WideLanes) / sizeof(float);
  for (int first = 0; first < 8; first += width) {
    const Triple<WideLanes> low =
        side_by_side([&](int lane) { return columns[first + lane].box.low; });
    const Triple<WideLanes> high =
        side_by_side([&](int lane) { return columns[first + lane].box.high; });
    const Triple<WideLanes> corners = side_by_side([&](int lane) {
      Lanes indices;
      std::memcpy(&indices, &columns[first + lane].corners, sizeof indices);
      return indices;
    });
    WideMask found = {}, bit = found + 1;
    for (const Item& row : rows) {
      WideMask meets = bit, shares = {};
      for (int k = 0; k < 3; ++k) {
        meets &= (low[k] <= row.box.high[k]) & (row.box.low[k] <= high[k]);
        for (const WideLanes& corner : corners)
          shares |= reinterpret_cast<WideMask>(corner) == static_cast<std::int32_t>(row.corners[k]);
      }
      found |= meets & ~shares;
      bit += bit;
    }
    for (int lane = 0; lane < width; ++lane)
      bits |= static_cast<std::uint64_t>(found[lane]) << 8 * (first + lane);
  }
  return bits;
}

}  // namespace

void PairSieve::add(Items rows, Items leaf) {
  constexpr std::uint64_t rows_before_columns = 0x7F3F1F0F07030100;
  run_wide([&] {
    std::uint64_t bits = near_strangers(rows, leaf.data()) & UINT64_MAX >> (64 - 8 * leaf.size());
    if (rows.data() == leaf.data()) bits &= rows_before_columns;
    std::size_t count = count_;
    for (; bits != 0; bits &= bits - 1) {
      const auto bit = static_cast<unsigned>(std::countr_zero(bits));
      const Item &a = rows[bit % 8], &b = leaf[bit / 8];
      pairs_[count] = {&a, &b};
      count += a.flagged | b.flagged;
    }
    count_ = count;
  });
  if (count_ >= batch) flush();
}

template <class Room>
void PairSieve::drop_if_parted(const Room& room) {
  // The positions' own errors, and the roundings of offsets up to 1.
  constexpr float gap = 0x1p-21F;
  if (count_ == 0) return;
  constexpr std::size_t width = sizeof(WideLanes) / sizeof(float);
  std::fill_n(&pairs_[count_], width - 1, pairs_[0]);
  std::array<float, capacity> rooms;
  run_wide([&] {
    for (std::size_t i = 0; i < count_; i += width) {
      const auto corners = [&](int side, int corner) {
        return side_by_side(
            [&](int lane) { return tree_.position(pairs_[i + lane][side]->corners[corner]); });
      };
      const WideLanes found = room(Separation<WideLanes>(
          {corners(0, 0), corners(0, 1), corners(0, 2)},
          {corners(1, 0), corners(1, 1), corners(1, 2)}, WideLanes{} + gap, WideLanes{} + 1e-35F));
      std::memcpy(&rooms[i], &found, sizeof found);
    }
  });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count_; ++i) {
    pairs_[kept] = pairs_[i];
    kept += rooms[i] > 0 ? 0 : 1;
  }
  count_ = kept;
}

void PairSieve::flush() {
  search_.job().checkpoint();
  drop_if_parted([](const Separation<WideLanes>& pair) { return pair.by_faces(); });
  drop_if_parted([](const Separation<WideLanes>& pair) { return pair.askew(); });
  for (const auto& [a, b] : std::span(pairs_.data(), std::exchange(count_, 0)))
    search_.test(a->index, b->index);
}

}  // namespace cleave
