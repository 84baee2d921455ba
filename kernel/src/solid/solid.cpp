#include "boundary/extract.hpp"
#include "bsp/measure.hpp"
#include "cleave/error.hpp"
#include "solid/access.hpp"

namespace cleave {

Mesh Solid::to_mesh(const ExportOptions& /*options*/, const Context& context) const {
  if (!is_bounded()) throw Error(ErrorCode::unbounded, "an unbounded solid has no mesh");
  Mesh mesh;
  Job::run(context, [&](Job& job) { mesh = extract_boundary(SolidAccess::tree(*this), job, 1); });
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
  if (!root_ || root_->unplaced.is_cell()) return *this;
  if (root_->placement) placement = Ref<Placement>::make(*placement, *root_->placement);
  if (!stays_within(*placement, root_->unplaced.node()->bounds, coordinate_limit)) {
    throw Error(ErrorCode::invalid_argument, "the transform takes the solid beyond 1e300");
  }
  Solid result;
  result.root_ = std::make_shared<const Root>(root_->unplaced, std::move(placement));
  return result;
}

double Solid::volume() const {
  return is_bounded() ? measure(SolidAccess::tree(*this)).volume : infinity;
}

double Solid::area() const { return measure(SolidAccess::tree(*this)).area; }

Bounds Solid::bounds() const {
  const Box box = is_bounded() ? rounded_bounds(SolidAccess::tree(*this)) : Box::everything();
  return {to_vec3(box.low), to_vec3(box.high)};
}

bool Solid::is_empty() const { return !root_ || root_->unplaced == Tree::cell(false); }

// The low corner of the root's cell is at infinity.
bool Solid::is_bounded() const { return !root_ || root_->unplaced.winding() == 0; }

}  // namespace cleave
