// Two solids overlap if their intersection would have a face or an inside cell. The merge's own
// descent looks for one, and nothing is built.
#include "bsp/winding.hpp"
#include "cleave/queries.hpp"
#include "merge/verdicts.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

Face face_in(const Plan& plan, std::size_t index) {
  const std::size_t second = plan.trees[0].count();
  return index < second ? plan.trees[0].face(index) : plan.trees[1].face(index - second);
}

bool is_witness(const Plan& plan) {
  const auto& [a, b] = plan.trees;
  if (a.winding() > 0 && b.winding() > 0) return true;
  // Beside any face there is material.
  if (a.is_cell() || b.is_cell()) return a != Tree::cell(false) && b != Tree::cell(false);
  if (a == b) return true;
  if (std::ranges::contains(plan.contest.fates, Fate::kept)) return true;
  return std::ranges::any_of(plan.contest.pairs, [&](const auto& pair) {
    Arena scratch;
    const FacePolygon first(face_in(plan, pair[0])), second(face_in(plan, pair[1]));
    return cut_between(first, second, scratch).layers[0] == both_layers;
  });
}

// Solids that overlap mostly do so deeply. Before two long lists are divided for the first time,
// one pass tries a face of one that lies near the middle of the other.
bool overlaps_deeply(const Tree& a, const Tree& b) {
  constexpr std::size_t samples = 64;
  const bool a_hosts = a.count() <= b.count();
  const Tree &host = a_hosts ? a : b, &guest = a_hosts ? b : a;
  if (!a.is_pending() || !b.is_pending() || host.count() < 4 * samples ||
      host.node()->expanded_before.load(std::memory_order_relaxed)) {
    return false;
  }
  const auto distance = [&](Face face) {
    const Point way = face.box().centre() - host.node()->bounds.centre();
    return dot(way, way);
  };
  Face nearest = guest.face(0);
  for (std::size_t i = 1; i < samples; ++i) {
    const Face face = guest.face((i * 0x9E3779B9 & 0xFFFFFFFF) * guest.count() >> 32);
    if (distance(face) < distance(nearest)) nearest = face;
  }
  if (!overlap(nearest.box(), host.node()->bounds)) return false;
  const FacePolygon polygon(nearest);
  const Vertex point = polygon.inner_point(0);
  // In the root's cell, windings are counted along this one line.
  const int u = next_axis(polygon.support->dominant_axis()), v = next_axis(u);
  const Box at = point.box();
  Vector<Face> column;
  for (const Face face : host.node()->faces()) {
    const Box box = face.box();
    const double gap = std::max(std::max(box.low[u] - at.high[u], at.low[u] - box.high[u]),
                                std::max(box.low[v] - at.high[v], at.low[v] - box.high[v]));
    if (gap <= 0) column.push_back(face.flipped_if(host.complemented()));
  }
  const Box space = Box::everything();
  const auto windings = windings_beside(make_pending(column, space, host.winding()), space, point,
                                        *polygon.support, [](Face /*coincident*/) {});
  return windings && (nearest.flipped() ? windings->front : windings->back) > 0;
}

bool keeps_a_face(const Plan& plan, const Verdicts& verdicts) {
  if (plan.is_divided()) {
    return keeps_a_face(*plan.low, verdicts) || keeps_a_face(*plan.high, verdicts);
  }
  for (std::size_t i = 0; i < plan.contested_faces; ++i) {
    const int operand = i < plan.trees[0].count() ? 0 : 1;
    if (plan.contest.fates[i] != Fate::undecided) continue;
    if (verdicts.fate(operand, face_in(plan, i)) == Fate::kept) return true;
  }
  return false;
}

}  // namespace

bool overlaps(const Solid& a, const Solid& b, const Context& context) {
  if (SolidAccess::root(a).recipe || SolidAccess::root(b).recipe) {
    return !same_set(intersect(a, b, context), {}, {.cancel = context.cancel});
  }
  bool found = false;
  Job::run(context, [&](Job& job) {
    const std::array trees = {SolidAccess::tree(a, &job), SolidAccess::tree(b, &job)};
    found = overlaps_deeply(trees[0], trees[1]);
    if (found) return;
    const Operation operation = Operation::intersect();
    const auto plan = search_plan(trees[0], trees[1], operation, job,
                                  [](const Plan& part) { return is_witness(part); });
    found = plan == nullptr;
    if (found) return;
    // What is left are faces that touch the other solid without passing through a face of it.
    const Verdicts verdicts(*plan, trees, operation, job, 0.4);
    found = !verdicts.new_faces().empty() || keeps_a_face(*plan, verdicts);
  });
  return found;
}

bool contains(const Solid& outer, const Solid& inner, const Context& context) {
  return !overlaps(complement(outer), inner, context);
}

}  // namespace cleave
