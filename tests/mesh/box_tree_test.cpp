#include "mesh/box_tree.hpp"

#include <gtest/gtest.h>

#include "support/solids.hpp"

namespace cleave::test {
namespace {

// Small boxes on a lattice, so that many only touch.
Box lattice_box(Random& random) {
  Box box;
  for (int k = 0; k < 3; ++k) {
    box.low[k] = draw(random, 0, 30);
    box.high[k] = box.low[k] + draw(random, 0, 3);
  }
  return box;
}

TEST(BoxTree, FindsEachBoxThatMeetsAnotherOnce) {
  Random random(1);
  // The last is built in several tasks.
  for (const std::size_t size : {0, 1, 100, 20'000}) {
    Vector<Box> boxes(size);
    for (Box& box : boxes) box = lattice_box(random);
    Job::run({}, [&](Job& job) {
      const BoxTree tree(boxes, &job);
      for (int query = 0; query < 50; ++query) {
        const Box box = lattice_box(random);
        std::vector<std::uint32_t> found, expected;
        tree.for_each_meeting(box, [&](std::uint32_t item) { found.push_back(item); });
        for (std::uint32_t i = 0; i < size; ++i) {
          if (boxes_meet(box, boxes[i])) expected.push_back(i);
        }
        std::ranges::sort(found);
        EXPECT_EQ(found, expected);
      }
    });
  }
}

}  // namespace
}  // namespace cleave::test
