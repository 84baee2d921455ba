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

double Solid::volume() const {
  return is_bounded() ? measure(SolidAccess::tree(*this)).volume : infinity;
}

double Solid::area() const { return measure(SolidAccess::tree(*this)).area; }

Bounds Solid::bounds() const {
  const Box box = is_bounded() ? rounded_bounds(SolidAccess::tree(*this)) : Box::everything();
  return {to_vec3(box.low), to_vec3(box.high)};
}

bool Solid::is_empty() const { return SolidAccess::tree(*this) == Tree::cell(false); }

// The low corner of the root's cell is at infinity.
bool Solid::is_bounded() const { return SolidAccess::tree(*this).winding() == 0; }

}  // namespace cleave
