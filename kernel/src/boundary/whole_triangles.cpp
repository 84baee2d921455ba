#include "boundary/whole_triangles.hpp"

#include "cleave/error.hpp"

namespace cleave {
namespace {

// Triangles of different states meet at a rim vertex. Around an inner one, all are there alike.
bool is_rim(std::uint8_t states) { return (states & (states - 1)) != 0; }
bool is_inner(std::uint8_t states) { return states > 1 && !is_rim(states); }

}  // namespace

void WholeTriangles::Adder::select(const Source& source) {
  Selection& recent = recent_[hash_of_address(&source) >> 60];
  if (recent.source != &source) recent = {&source, whole_.enter(source, rank_++)};
  current_ = recent;
}

std::uint8_t* WholeTriangles::enter(const Source& source, std::uint64_t rank) {
  const std::lock_guard lock(mutex_);
  if (uses_.size() == capacity_) {
    capacity_ = 4 * capacity_ + 4;
    index_uses();
  }
  const std::uint32_t index = table_.intern(
      hash_of_address(&source), static_cast<std::uint32_t>(uses_.size()),
      [&](std::uint32_t other) { return other < uses_.size() && uses_[other].source == &source; });
  if (index == uses_.size())
    uses_.push_back({&source, rank, Vector<std::uint8_t>(source.triangles().size(), absent)});
  uses_[index].rank = std::min(uses_[index].rank, rank);
  return uses_[index].triangle_states.data();
}

void WholeTriangles::index_uses() {
  table_.reset(capacity_);
  for (std::uint32_t i = 0; i < uses_.size(); ++i) {
    table_.add(hash_of_address(uses_[i].source), i);
  }
}

const std::uint8_t* WholeTriangles::states_of(const Source& source) const {
  const auto same = [&](std::uint32_t other) { return uses_[other].source == &source; };
  return uses_[table_.find(hash_of_address(&source), same)].triangle_states.data();
}

FaceOrigin WholeTriangles::origin_of(const Use& use, std::uint32_t index) {
  return Face(use.source->triangles()[index])
      .flipped_if(use.triangle_states[index] == flipped)
      .origin();
}

void WholeTriangles::survey(Use& use) {
  use.vertex_states.assign(use.source->points()->size(), 0);
  std::uint8_t* const vertex_states = use.vertex_states.data();
  const std::uint8_t* state = use.triangle_states.data();
  std::size_t triangles = 0, inner = 0, rim = 0;
  for (const SourceTriangle triangle : use.source->triangles()) {
    const std::uint8_t own = *state++;
    for (const std::uint32_t vertex : triangle.corners) vertex_states[vertex] |= own;
    triangles += own != absent ? 1 : 0;
  }
  for (const std::uint8_t states : use.vertex_states) {
    inner += is_inner(states) ? 1 : 0;
    rim += is_rim(states) ? 1 : 0;
  }
  use.triangles = triangles;
  use.inner_vertices = inner;
  use.rim_vertices = rim;
}

void WholeTriangles::number(Use& use, std::uint32_t inner, std::uint32_t rim) {
  use.numbers.resize(use.vertex_states.size());
  std::uint32_t* number = use.numbers.data();
  for (const std::uint8_t states : use.vertex_states) {
    *number++ = is_rim(states) ? rim : inner;
    inner += is_inner(states) ? 1 : 0;
    rim += is_rim(states) ? 1 : 0;
  }
}

void WholeTriangles::write_vertices(const Use& use, Mesh& mesh) {
  const Placement* placement = use.source->placement();
  const std::uint8_t* states = use.vertex_states.data();
  for (const Point& point : *use.source->points()) {
    if (!is_inner(*states++)) continue;
    mesh.vertices.push_back(to_vec3(placement != nullptr ? placement->rounded(point) : point));
  }
}

void WholeTriangles::write_triangles(Use& use, std::uint32_t first_rim, Mesh& mesh) {
  const std::uint32_t* const numbers = use.numbers.data();
  const std::span<const SourceTriangle> triangles = use.source->triangles();
  std::uint8_t* const states = use.triangle_states.data();
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    const std::uint8_t state = states[i];
    if (state == absent) continue;
    const auto& [a, b, c] = triangles[i].corners;
    const Triangle output = {numbers[a], numbers[state == kept ? b : c],
                             numbers[state == kept ? c : b]};
    if (std::max(std::max(output[0], output[1]), output[2]) < first_rim) {
      mesh.triangles.push_back(output);
      if (with_origins_) mesh.origins.push_back(origin_of(use, i));
    } else {
      add_to_seam(use, triangles[i], output, first_rim);
      states[i] = in_seam;
    }
  }
}

void WholeTriangles::add_to_seam(const Use& use, const SourceTriangle& triangle, Triangle output,
                                 std::uint32_t first_rim) {
  seam_.triangles.push_back(output);
  if (with_origins_) seam_.origins.push_back(origin_of(use, triangle.index));
  for (int i = 0; i < 3; ++i) {
    const std::uint32_t from = output[i], to = output[next_axis(i)];
    if (from >= first_rim && to >= first_rim)
      seam_.outline.push_back({from - first_rim, to - first_rim});

    const std::uint32_t number = use.numbers[triangle.corners[i]];
    if (number < first_rim || std::exchange(is_written_[number - first_rim], 1) != 0) continue;
    if (use.source->placement() == nullptr) {
      seam_.rounded[number - first_rim] =
          RoundedVertex(Vertex::exact(use.source->positions()[triangle.corners[i]]));
      continue;
    }
    const Vertex* const vertex =
        placed_rim_.copy(Vertex::corner(*planes_.emplace_back(Face(triangle).plane()), i));
    seam_.vertices[number - first_rim] = vertex;
    seam_.rounded[number - first_rim] = RoundedVertex(*vertex);
  }
}

void WholeTriangles::write(Mesh& mesh, std::size_t more, Job& job) {
  constexpr std::size_t worth_a_task = 8192;
  std::ranges::sort(uses_, {}, &Use::rank);
  index_uses();
  std::size_t size = 0;
  for (const Use& use : uses_) size += use.triangle_states.size();
  const std::size_t chunk = 1 + worth_a_task * uses_.size() / (size + 1);
  job.for_chunks(uses_.size(), chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) survey(uses_[i]);
  });
  std::size_t triangles = 0, inner = 0, rim = 0;
  for (const Use& use : uses_) {
    triangles += use.triangles;
    inner += use.inner_vertices;
    rim += use.rim_vertices;
  }
  if (inner + rim + more >= UINT32_MAX) {
    throw Error(ErrorCode::limit_exceeded, "the solid has more vertices than a mesh can index");
  }
  const auto first_rim = static_cast<std::uint32_t>(inner);
  is_written_.assign(rim, 0);
  seam_.vertices.assign(rim, nullptr);
  seam_.rounded.resize(rim);
  seam_.triangles.reserve(4 * rim);
  seam_.outline.reserve(2 * rim);
  mesh.vertices.reserve(inner + rim + more);
  mesh.triangles.reserve(triangles + more);
  job.fork(
      size > worth_a_task,
      [&] {
        std::size_t next_inner = 0, next_rim = inner;
        for (Use& use : uses_) {
          job.checkpoint();
          number(use, static_cast<std::uint32_t>(next_inner), static_cast<std::uint32_t>(next_rim));
          write_triangles(use, first_rim, mesh);
          next_inner += use.inner_vertices;
          next_rim += use.rim_vertices;
        }
      },
      [&] {
        for (const Use& use : uses_) write_vertices(use, mesh);
      });
}

}  // namespace cleave
