#include "bsp/measure.hpp"
#include "bsp/transform.hpp"
#include "cleave/error.hpp"
#include "rounding/clean_mesh.hpp"
#include "solid/access.hpp"

namespace cleave {

// A thread that waited for others under the lock could be handed a task that wants it. So a recipe
// is worked out alone, and a placement is applied before the lock is taken: the first to finish
// wins.
const Tree* Solid::Root::tree(Job* job) const {
  if (!placement && !recipe) return &unplaced;
  if (recipe && recipe->known_endless) return nullptr;
  if (!worked_out_) {
    const Context alone = {.threads = 1,
                           .cancel = job != nullptr ? job->context().cancel : nullptr,
                           .memory_limit = job != nullptr ? job->context().memory_limit : 0};
    const auto place = [&](Job& own) { return transformed_tree(unplaced, *placement, own); };
    std::optional<Tree> placed;
    if (placement) placed = job != nullptr ? place(*job) : Job::result_of(alone, place);
    const std::lock_guard lock(mutex_);
    if (!worked_out_) {
      tree_ = placement ? std::move(placed)
                        : Job::result_of(alone, [&](Job& own) { return recipe->whole_tree(own); });
    }
    worked_out_ = true;
  }
  return tree_ ? &*tree_ : nullptr;
}

const SolidAccess::Root& SolidAccess::root(const Solid& solid) {
  static const Root* const empty = new Root(Tree());
  return solid.root_ ? *solid.root_ : *empty;
}

Tree SolidAccess::tree(const Solid& solid, Job* job) {
  if (const Tree* tree = root(solid).tree(job)) return *tree;
  throw Error(ErrorCode::unbounded, "the solid has faces without end; intersect it with a box");
}

Mesh Solid::to_mesh(const ExportOptions& options, const Context& context) const {
  if (!is_bounded()) throw Error(ErrorCode::unbounded, "an unbounded solid has no mesh");
  Mesh mesh;
  Job::run(context,
           [&](Job& job) { mesh = clean_mesh(SolidAccess::tree(*this, &job), options, job, 1); });
  return mesh;
}

Ref<Placement> checked_placement(const Affine& map) {
  for (const auto& row : map.rows) {
    if (!std::ranges::all_of(row, [](double entry) { return std::isfinite(entry); })) {
      throw Error(ErrorCode::invalid_argument,
                  "the transform has an entry that is NaN or infinite");
    }
  }
  Ref<Placement> placement = Ref<Placement>::make(map.rows);
  if (placement->handedness() == 0) {
    throw Error(ErrorCode::invalid_argument, "the transform is singular: it flattens space");
  }
  return placement;
}

bool stays_within(const Placement& placement, const Box& box, double limit) {
  const Box image = placement.image_box(box);
  return sum_norm(image.low) + sum_norm(image.high) < infinity &&
         std::max(max_norm(image.low), max_norm(image.high)) < limit;
}

Solid Solid::transformed(const Affine& map) const {
  if (map == Affine{}) return *this;
  Ref<Placement> placement = checked_placement(map);
  if (root_ && root_->recipe) return SolidAccess::solid(root_->recipe->transformed(map));
  if (!root_ || root_->unplaced.is_cell()) return *this;
  if (root_->placement) placement = Ref<Placement>::make(*placement, *root_->placement);
  if (!stays_within(*placement, root_->unplaced.node()->bounds, coordinate_limit)) {
    throw Error(ErrorCode::invalid_argument, "the transform takes the solid beyond 1e300");
  }
  return SolidAccess::solid(root_->unplaced, std::move(placement));
}

// Rounding can outweigh all the volume of a sliver.
double Solid::volume() const {
  return is_bounded() ? std::max(0.0, measure(SolidAccess::tree(*this)).volume) : infinity;
}

double Solid::area() const {
  const Tree* const tree = SolidAccess::root(*this).tree();
  return tree != nullptr ? measure(*tree).area : infinity;
}

Bounds Solid::bounds() const {
  const Box box = is_bounded() ? rounded_bounds(SolidAccess::tree(*this)) : Box::everything();
  return {to_vec3(box.low), to_vec3(box.high)};
}

// Neither question needs a placement applied.
bool Solid::is_empty() const {
  const Root& root = SolidAccess::root(*this);
  const Tree* const tree = root.recipe ? root.tree() : &root.unplaced;
  return tree != nullptr && *tree == Tree::cell(false);
}

// The low corner of the root's cell is at infinity.
bool Solid::is_bounded() const {
  const Root& root = SolidAccess::root(*this);
  const Tree* const tree = root.recipe ? root.tree() : &root.unplaced;
  return tree != nullptr && tree->winding() == 0;
}

}  // namespace cleave
