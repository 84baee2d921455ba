// Greedy shrinking. A change makes the case strictly simpler, and is kept if the changed operands
// are still clean solids and the failure stays. The boldest changes come first.
#include "torture/shrink.hpp"

#include <algorithm>
#include <charconv>
#include <format>

#include "cleave/check.hpp"
#include "cleave/weld.hpp"

namespace cleave::torture {
namespace {

bool is_clean_solid(const Mesh& mesh) {
  return !mesh.triangles.empty() && check_mesh(mesh, one_thread).empty();
}

// Moves vertex `from` onto `to`, and drops the triangles that collapse or end up back to back.
Mesh collapsed(Mesh mesh, std::uint32_t from, std::uint32_t to) {
  for (Triangle& triangle : mesh.triangles) std::ranges::replace(triangle, from, to);
  const std::vector<Triangle> all = mesh.triangles;
  std::erase_if(mesh.triangles, [&](const Triangle& triangle) {
    const auto is_copy = [&](const Triangle& other) {
      return std::ranges::is_permutation(triangle, other);
    };
    const auto uses = std::ranges::count(triangle, to);
    return uses > 1 || (uses == 1 && std::ranges::count_if(all, is_copy) > 1);
  });
  return weld(mesh);
}

Mesh with_digits(Mesh mesh, int digits) {
  for (Vec3& vertex : mesh.vertices) {
    for (double* value : {&vertex.x, &vertex.y, &vertex.z}) {
      const std::string text = std::format("{:.{}g}", *value, digits);
      std::from_chars(text.data(), text.data() + text.size(), *value);
    }
  }
  return mesh;
}

class Shrinker {
 public:
  Shrinker(Case& problem, Verdict& verdict, const Engine& engine, int attempts)
      : problem_(problem), verdict_(verdict), engine_(engine), attempts_(attempts) {}

  void run() {
    do {
      changed_ = false;
      drop_operands();
      for (std::size_t i = 0; i < problem_.operands.size(); ++i) collapse_edges(i);
      for (std::size_t i = 0; i < problem_.operands.size(); ++i) drop_digits(i);
    } while (changed_ && attempts_ > 0);
  }

 private:
  bool try_case(Case simpler) {
    if (attempts_ <= 0) return false;
    Verdict verdict = engine_.judge(simpler);
    attempts_ -= verdict.outcome == Outcome::hung ? 20 : 1;
    if (verdict.outcome != verdict_.outcome) return false;
    problem_ = std::move(simpler);
    verdict_ = std::move(verdict);
    return changed_ = true;
  }

  bool try_operand(std::size_t index, Mesh mesh) {
    if (attempts_ <= 0 || !is_clean_solid(mesh)) return false;
    Case simpler = problem_;
    simpler.operands[index] = std::move(mesh);
    return try_case(std::move(simpler));
  }

  void drop_operands() {
    for (auto index = std::ssize(problem_.operands) - 1; index >= 0; --index) {
      if (problem_.operands.size() <= 2) return;
      Case simpler = problem_;
      simpler.operands.erase(simpler.operands.begin() + index);
      simpler.steps.erase(simpler.steps.begin() + std::max<std::ptrdiff_t>(index - 1, 0));
      try_case(std::move(simpler));
    }
  }

  void collapse_edges(std::size_t index) {
    const auto mesh = [&]() -> const Mesh& { return problem_.operands[index]; };
    for (std::size_t side = 0; side < 3 * mesh().triangles.size() && attempts_ > 0;) {
      const Triangle corners = mesh().triangles[side / 3];
      const std::uint32_t from = corners[side % 3], to = corners[(side + 1) % 3];
      if (from == to || !try_operand(index, collapsed(mesh(), from, to))) ++side;
    }
  }

  void drop_digits(std::size_t index) {
    for (const int digits : {1, 2, 4, 8, 12}) {
      Mesh rounded = with_digits(problem_.operands[index], digits);
      if (rounded.vertices == problem_.operands[index].vertices) return;
      if (try_operand(index, std::move(rounded))) return;
    }
  }

  Case& problem_;
  Verdict& verdict_;
  const Engine& engine_;
  int attempts_;
  bool changed_ = false;
};

}  // namespace

void shrink(Case& problem, Verdict& verdict, const Engine& engine, int attempts) {
  if (verdict.culprit) problem = *verdict.culprit;
  Shrinker(problem, verdict, engine, attempts).run();
}

}  // namespace cleave::torture
