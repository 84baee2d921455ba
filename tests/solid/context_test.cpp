// Progress, cancellation, the memory limit and threads.
#include <algorithm>
#include <future>
#include <optional>

#include "solid/access.hpp"
#include "support/solids.hpp"

namespace cleave::test {
namespace {

// Operands that are large enough for every phase to use tasks.
struct Workshop {
  Random random{1};
  Mesh mesh = tumbled(sphere_mesh(1, 40, 60), random, 0);
  Solid stock = solid_of(mesh), tool = solid_of(tumbled(sphere_mesh(0.9, 30, 50), random, 0.4));
  std::vector<Solid> drills;

  Workshop() {
    for (int i = 0; i < 6; ++i) {
      drills.push_back(solid_of(tumbled(cylinder_mesh(0.1, -2, 2, 8), random, 0.5)));
    }
  }

  // Each kind of costly call, with only that call under `context`.
  static constexpr int calls = 5;
  [[nodiscard]] Mesh run(int call, Context context) const {
    context.full_tree = call == 2;
    switch (call) {
      case 0:
        return Solid::from_mesh(joined(mesh, box_mesh({0, 0, 0}, {2, 2, 2})), {}, context)
            .to_mesh();
      case 1:
        return subtract(stock, tool, context).to_mesh();
      case 2:
        return unite(stock, drills[0], context).to_mesh();
      case 3:
        return subtract(stock, drills, context).to_mesh();
      default:
        return (stock - tool).to_mesh({}, context);
    }
  }

  [[nodiscard]] std::optional<ErrorCode> failure_of(int call, const Context& context) const {
    try {
      static_cast<void>(run(call, context));
      return std::nullopt;
    } catch (const Error& error) {
      return error.code();
    }
  }
};

// Calls check(workshop, call). The operands must then give what fresh ones do, and nothing that a
// failed call made may still hold their meshes.
template <class Check>
void for_each_call(const Check& check) {
  for (int call = 0; call < Workshop::calls; ++call) {
    SCOPED_TRACE(call);
    std::weak_ptr<const Vector<Point>> points;
    {
      const Workshop workshop;
      points = SolidAccess::tree(workshop.stock).node()->sole_source()->points();
      check(workshop, call);
      EXPECT_TRUE(same_bytes(workshop.run(call, {}), Workshop().run(call, {})));
    }
    EXPECT_TRUE(points.expired());
  }
}

TEST(Contexts, ReportProgressThatRisesToOne) {
  const Workshop workshop;
  for (int call = 0; call < Workshop::calls; ++call) {
    SCOPED_TRACE(call);
    std::vector<double> told;
    EXPECT_FALSE(
        workshop.failure_of(call, {.progress = [&](double done) { told.push_back(done); }}));
    ASSERT_GE(told.size(), 3);
    EXPECT_GE(told.front(), 0);
    EXPECT_EQ(std::ranges::adjacent_find(told, std::greater_equal()), told.end());
    EXPECT_EQ(told.back(), 1);
  }
}

TEST(Contexts, CancelACallAtAnyStage) {
  for_each_call([](const Workshop& workshop, int call) {
    for (const double stage : {0.0, 0.1, 0.5}) {
      std::atomic<bool> cancel = stage == 0;
      const auto progress = [&](double done) { cancel = cancel || done >= stage; };
      EXPECT_EQ(workshop.failure_of(call, {.progress = progress, .cancel = &cancel}),
                ErrorCode::cancelled)
          << stage;
    }
  });
}

TEST(Contexts, StopACallAtItsMemoryLimit) {
  for_each_call([](const Workshop& workshop, int call) {
    std::size_t limit = 1000;
    while (const auto failure = workshop.failure_of(call, {.memory_limit = limit})) {
      ASSERT_EQ(failure, ErrorCode::limit_exceeded);
      ASSERT_LT(limit *= 3, 100'000'000);
    }
    EXPECT_GT(limit, 10'000);
  });
}

TEST(Contexts, RefuseANegativeNumberOfThreads) {
  EXPECT_EQ(Workshop().failure_of(1, {.threads = -1}), ErrorCode::invalid_argument);
}

TEST(Threads, DoNotChangeTheBytes) {
  for (int call = 0; call < Workshop::calls; ++call) {
    const Mesh expected = Workshop().run(call, {.threads = 1});
    for (const int threads : {2, 7}) {
      EXPECT_TRUE(same_bytes(Workshop().run(call, {.threads = threads}), expected)) << call;
    }
  }
}

// The threads race to fill the caches of fresh operands: expansions, measures and placed faces.
TEST(Threads, MayShareSolids) {
  const Affine shear = {{{{1, 0.1, 0, 0}, {0, 1, 0, 0.3}, {0, 0, 1, 0}}}};
  const auto work = [](const Workshop& workshop, const Solid& placed) {
    const Solid cut = subtract(workshop.stock - placed, workshop.drills);
    return std::pair(cut.to_mesh(), cut.volume() + workshop.stock.volume() + placed.area());
  };
  const Workshop alone, shared;
  const auto [mesh, sum] = work(alone, alone.tool.transformed(shear));
  const Solid placed = shared.tool.transformed(shear);
  std::array<std::future<std::pair<Mesh, double>>, 4> futures;
  for (auto& future : futures) {
    future = std::async(std::launch::async, [&] { return work(shared, placed); });
  }
  for (auto& future : futures) {
    const auto result = future.get();
    EXPECT_TRUE(same_bytes(result.first, mesh));
    EXPECT_EQ(result.second, sum);
  }
}

TEST(Threads, AreNotStoppedByEachOthersLimits) {
  const Workshop shared;
  auto starved = std::async(std::launch::async,
                            [&] { return shared.failure_of(3, {.memory_limit = 50'000}); });
  EXPECT_TRUE(same_bytes(shared.run(3, {}), Workshop().run(3, {})));
  EXPECT_EQ(starved.get(), ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace cleave::test
