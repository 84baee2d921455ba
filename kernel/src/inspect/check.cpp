#include "cleave/error.hpp"
#include "cleave/solid.hpp"
#include "inspect/fault_list.hpp"

namespace cleave {

std::string_view name_of(FaultKind kind) {
  constexpr std::array names = {"rim",
                                "open_seam",
                                "flipped_faces",
                                "twisted_edge",
                                "non_manifold_edge",
                                "non_manifold_vertex",
                                "zero_area",
                                "duplicate",
                                "crossing",
                                "inside_out_shell",
                                "buried_faces"};
  return names.at(static_cast<std::size_t>(kind) - 1);
}

std::vector<Fault> check_mesh(const Mesh& mesh, const Context& context) {
  // An import with no validation refuses just the sizes, indices and coordinates that we must.
  static_cast<void>(Solid::from_mesh(mesh, {.assume_valid = true}, {.threads = context.threads}));
  std::vector<Fault> found;
  Job::run(context, [&](Job& job) {
    FaultList faults(mesh, job);
    find_shape_faults(faults);
    job.advance(0.8);
    find_link_faults(faults);
    found = std::move(faults).sorted();
  });
  return found;
}

Mesh faulty_faces(const Mesh& mesh, const std::vector<Fault>& faults) {
  const auto checked = [](std::uint32_t index, std::size_t size) {
    if (index < size) return index;
    throw Error(ErrorCode::invalid_mesh, "the faults do not belong to this mesh");
  };
  std::vector<bool> named(mesh.triangles.size());
  for (const Fault& fault : faults) {
    for (const std::uint32_t face : fault.faces) named[checked(face, named.size())] = true;
  }
  Mesh part;
  std::vector<std::uint32_t> numbers(mesh.vertices.size(), no_index);
  for (std::size_t face = 0; face < named.size(); ++face) {
    if (!named[face]) continue;
    for (std::uint32_t& corner : part.triangles.emplace_back(mesh.triangles[face])) {
      std::uint32_t& number = numbers[checked(corner, numbers.size())];
      if (number == no_index) {
        number = static_cast<std::uint32_t>(part.vertices.size());
        part.vertices.push_back(mesh.vertices[corner]);
      }
      corner = number;
    }
  }
  return part;
}

}  // namespace cleave
