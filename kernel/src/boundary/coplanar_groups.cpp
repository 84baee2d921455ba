#include "boundary/coplanar_groups.hpp"

#include "boundary/islands.hpp"

namespace cleave {
namespace {

// Rounds to a multiple of 2^-24.
std::uint64_t coarse(double value) { return std::bit_cast<std::uint64_t>(value + 0x1.8p28); }

const Plane& plane_of(Face fragment) { return *fragment.fragment().polygon().support; }

std::uint64_t hash_of_plane(Face face, const Point& centre, double scale) {
  const Plane& plane = plane_of(face);
  // This factor keeps the values that regular parts have away from the steps of the rounding.
  constexpr double irregular = 0.7390851332151607;
  const Point normal = scaled(plane.estimate().normal, irregular * face.orientation());
  const double offset = dot(normal, plane.estimate().origin.at - centre) * scale;
  std::uint64_t hash = 0;
  for (const double value : {normal[0], normal[1], normal[2], offset})
    hash = mix_hash(hash, coarse(value));
  return hash;
}

bool of_one_triangle(Face a, Face b) {
  return identical(plane_of(a), plane_of(b)) && a.flipped() == b.flipped();
}

}  // namespace

// The part of a face's origin in which it must agree with those that it joins.
FaceOrigin CoplanarGroups::kind_of(Face face) const {
  FaceOrigin origin = face.origin();
  if (!keep_origins_ || origin.id != no_face_id) origin.face = 0;
  origin.reversed = origin.reversed && keep_origins_;
  return origin;
}

CoplanarGroups::CoplanarGroups(std::span<const Face> fragments, const Box& bounds,
                               bool keep_origins, Job& job)
    : keep_origins_(keep_origins) {
  const Point centre = bounds.centre();
  const double scale = 1 / max_norm(bounds.size());
  Vector<std::uint64_t> hashes(fragments.size());
  job.for_chunks(fragments.size(), std::clamp<std::size_t>(fragments.size() / 4, 128, 2048),
                 [&](std::size_t begin, std::size_t end) {
                   for (std::size_t i = begin; i < end; ++i) {
                     fetch_fragment_ahead(fragments, i + 8);
                     __builtin_prefetch(&plane_of(fragments[std::min(i + 8, end - 1)]).estimate());
                     __builtin_prefetch(&plane_of(fragments[std::min(i + 8, end - 1)]).origin());
                     const FaceOrigin kind = kind_of(fragments[i]);
                     hashes[i] =
                         mix_hash(hash_of_plane(fragments[i], centre, scale),
                                  mix_hash(kind.operand, std::uint64_t{kind.id} << 32 | kind.face));
                   }
                 });
  IndexTable table(fragments.size());
  Vector<std::uint32_t> bucket_of(fragments.size());
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < fragments.size(); ++i) {
    const std::uint32_t first =
        table.intern(hashes[i], i, [&](std::uint32_t other) { return hashes[other] == hashes[i]; });
    bucket_of[i] = first == i ? count++ : bucket_of[first];
  }
  by_hash_ = Grouped<Face>(count, [&](const auto& add) {
    for (std::size_t i = 0; i < fragments.size(); ++i) add(bucket_of[i], fragments[i]);
  });
  fill_buckets(job);
}

void CoplanarGroups::fill_buckets(Job& job) {
  Vector<std::span<Face>> large;
  for (std::size_t i = 0; i < by_hash_.size(); ++i) {
    if (by_hash_[i].size() >= fewest_for_islands) large.push_back(by_hash_.writable(i));
  }
  Vector<Vector<std::span<const Face>>> islands(large.size());
  job.for_chunks(large.size(), 1 + large.size() / 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) find_islands(large[i], islands[i], job);
  });
  buckets_.reserve(by_hash_.size());
  auto next = islands.begin();
  for (std::size_t i = 0; i < by_hash_.size(); ++i) {
    if (by_hash_[i].size() < fewest_for_islands) {
      buckets_.push_back(by_hash_[i]);
    } else {
      buckets_.append_range(*next);
      ++next;
    }
  }
}

void CoplanarGroups::for_each_group(std::size_t bucket,
                                    FunctionRef<void(std::span<const Face>)> visit) const {
  const std::span<const Face> faces = buckets_[bucket];
  if (std::ranges::all_of(faces, [&](Face face) { return of_one_triangle(face, faces[0]); })) {
    return visit(faces);
  }
  // Flat CAD faces are slightly bent by rounding, so many distinct planes may share a hash. Only
  // this many of them are tried.
  constexpr std::uint32_t most_rivals = 4;
  std::array<Face, most_rivals> rivals;
  std::uint32_t count = 0;
  const auto group_for = [&](Face face) {
    for (std::uint32_t group = 0; group < std::min(count, most_rivals); ++group) {
      const Face rival = rivals[group];
      if (kind_of(rival) == kind_of(face) && coplanar(plane_of(rival), plane_of(face)) &&
          facing(plane_of(rival), plane_of(face)) == rival.orientation() * face.orientation()) {
        return group;
      }
    }
    if (count < most_rivals) rivals[count] = face;
    return count++;
  };
  IndexTable by_triangle(faces.size());
  Vector<std::uint32_t> group_of(faces.size());
  for (std::uint32_t i = 0; i < faces.size(); ++i) {
    fetch_fragment_ahead(faces, i);
    const std::uint32_t first = by_triangle.intern(
        mix_hash(0, static_cast<std::uint64_t>(plane_of(faces[i]).id())), i,
        [&](std::uint32_t other) { return of_one_triangle(faces[other], faces[i]); });
    group_of[i] = first == i ? group_for(faces[i]) : group_of[first];
  }
  if (count == 1) return visit(faces);
  const Grouped<Face> groups(count, [&](const auto& add) {
    for (std::size_t i = 0; i < faces.size(); ++i) add(group_of[i], faces[i]);
  });
  for (std::uint32_t group = 0; group < count; ++group) visit(groups[group]);
}

}  // namespace cleave
