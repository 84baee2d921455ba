// What a mesh loses when it is rounded, and whether floats may lose that much.
#pragma once

#include <string>

#include "cleave/export.hpp"
#include "rounding/snapped.hpp"
#include "runtime/job.hpp"

namespace cleave {

class Losses {
 public:
  // `before` is the boundary in doubles. Throws if it lies beyond the precision's range.
  Losses(const Mesh& before, Precision precision, Job& job);

  // The largest spacing of the precision that the mesh meets.
  [[nodiscard]] double spacing() const;

  // How far rounding moves an exact point. It becomes a double before it becomes a float.
  [[nodiscard]] double rounding_move() const { return (0.5 + 0x1p-29) * spacing(); }

  [[nodiscard]] Precision precision() const { return precision_; }

  // Both throw ErrorCode::beyond_precision if floats have lost too much.
  void check_volume(const Mesh& after) const;
  // `survivors` name the triangles of `before` that are left, in part or whole.
  [[nodiscard]] std::size_t count_lost_shells(std::span<const Descendant> survivors);

  // Whether that triangle of `before` is of a shell for whose loss count_lost_shells() has thrown.
  // One that plain rounding presses flat does not count, as no mending should bring it back.
  [[nodiscard]] bool missed(std::uint32_t face) const {
    return !missed_.empty() && missed_[face] != 0;
  }

  [[noreturn]] void refuse(const std::string& cause, const Point& place) const;

 private:
  [[nodiscard]] double volume_of(const Mesh& mesh) const;
  void note_missed(const Faces& faces, std::span<const std::uint32_t> shell_of, std::size_t shell);

  const Mesh& before_;
  Precision precision_;
  Job& job_;
  Box bounds_ = Box::nothing();
  double scale_, volume_;
  Vector<std::uint8_t> missed_;
};

}  // namespace cleave
