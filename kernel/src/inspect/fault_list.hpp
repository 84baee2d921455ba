#pragma once

#include "cleave/check.hpp"
#include "mesh/draft.hpp"

namespace cleave {

// The faults of one mesh, while they are being found.
class FaultList {
 public:
  FaultList(const Mesh& mesh, Job& job) : mesh_(mesh), job_(job) {}

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] Job& job() const { return job_; }

  // The lists may be in any order, and may repeat.
  void add(FaultKind kind, std::vector<std::uint32_t> faces,
           std::vector<std::uint32_t> vertices = {});

  // Adds a fault for each set of chosen faces that are connected through edges, after welding.
  void add_patches(FaultKind kind, const Flags& chosen);

  // The faces that faults of this kind name.
  [[nodiscard]] Flags faces_with(FaultKind kind) const;

  std::vector<Fault> sorted() &&;

 private:
  const Mesh& mesh_;
  Job& job_;
  std::vector<Fault> faults_;
};

// What the coordinates show: zero-area, duplicate, flipped, crossing, inside-out and buried faces.
void find_shape_faults(FaultList& faults);

// What the indices show: rims, seams, and bad edges and vertices. Flipped faces must be known.
void find_link_faults(FaultList& faults);

}  // namespace cleave
