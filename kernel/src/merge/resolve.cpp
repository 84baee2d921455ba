// A surface is merged with itself. Each face in contact is cut by the faces that it meets, as in a
// merge, but a cutter now only changes the winding number by one and does not say what it is. So
// each piece, and each sheet of faces in no contact, has its winding numbers counted.
#include "merge/resolve.hpp"

#include "bsp/partition.hpp"
#include "bsp/winding.hpp"
#include "geometry/contact.hpp"
#include "merge/face_tree.hpp"
#include "merge/outcome.hpp"
#include "mesh/linked_faces.hpp"
#include "runtime/grouped.hpp"

namespace cleave {
namespace {

// Whether `piece` of `triangle` has the outside in front of it and the inside behind it.
Fate fate_of(const Tree& soup, const SourceTriangle& triangle, const Polygon& piece) {
  for (std::uint32_t attempt = 0;; ++attempt) {
    const Vertex point = piece.inner_point(attempt);
    Box cell = Box::everything();
    const Tree list = locate(soup, cell, point);
    bool is_first = true;
    const auto windings = windings_beside(list, cell, point, *piece.support, [&](Face other) {
      if (other.triangle().index >= triangle.index) return;
      is_first &= facing(*FacePolygon(other).support, *piece.support) < 0;
    });
    if (!windings) continue;
    return windings->front < 1 && windings->back >= 1 && is_first ? Fate::kept : Fate::dropped;
  }
}

class FaceCutter {
 public:
  FaceCutter(const Tree& soup, const Source& source, std::span<const Ref<Plane>> planes,
             bool part_crossings, const Job& job)
      : soup_(soup),
        source_(source),
        planes_(planes),
        part_crossings_(part_crossings),
        tree_(job) {}

  Fate decide(std::uint32_t index, std::span<const std::uint32_t> others, NewFaces& new_faces) {
    const SourceTriangle& triangle = source_.triangles()[index];
    const Plane& plane = *planes_[index];
    const PlaneTriangle whole(plane);
    arena_.reset();
    cutters_.clear();
    fences_.clear();
    crossed_ = false;
    for (const std::uint32_t other : others) {
      if (!coplanar(plane, *planes_[other])) {
        add_cutter(whole.polygon(), *planes_[other]);
      } else if (other < index && facing(plane, *planes_[other]) > 0) {
        add_outline(whole.polygon(), *planes_[other]);
      }
    }
    pieces_.clear();
    for (const Piece& piece : tree_.cut(whole.polygon(), cutters_)) {
      pieces_.push_back({piece.polygon, fate_of(soup_, triangle, piece.polygon)});
    }
    const auto is_kept = [](const FatedPiece& piece) { return piece.fate == Fate::kept; };
    if (!part_crossings_ || !crossed_ || !std::ranges::all_of(pieces_, is_kept)) {
      return new_faces.replace(Face(triangle), pieces_, crossed_);
    }
    FaceOrigin origin = plane.origin();
    for (FatedPiece& piece : pieces_) {
      ++origin.id;
      const auto own = Ref<Plane>::make(plane.points(), nullptr, new_plane_ids(1), origin);
      piece.polygon.support = own.get();
      new_faces.add(Face(triangle), {&piece, 1});
    }
    return Fate::dropped;
  }

 private:
  void add_cutter(const Polygon& face, const Plane& other) {
    const Cut cut = cut_between(face, PlaneTriangle(other).polygon(), arena_);
    if (cut.layers[0] == no_layer) return;
    crossed_ = crossed_ || cut.layers[0] == both_layers;
    cutters_.push_back({&other, {arena_.copy(cut.ends[0]), arena_.copy(cut.ends[1])}, {}});
  }

  // An earlier face in the same plane takes over where it covers this one. It cuts with a triangle
  // that stands on each of its edges.
  void add_outline(const Polygon& face, const Plane& other) {
    for (int i = 0; i < 3; ++i) add_cutter(face, *fences_.emplace_back(fence_on(other, i)));
  }

  const Tree& soup_;
  const Source& source_;
  std::span<const Ref<Plane>> planes_;
  bool part_crossings_, crossed_ = false;
  FaceTree tree_;
  Arena arena_;
  Vector<Cutter> cutters_;
  Vector<Ref<Plane>> fences_;
  Vector<FatedPiece> pieces_;
};

// Joins faces in no contact through edges that have just those two. A face in contact stays alone.
DisjointSets join_clear_faces(const EdgeRings& rings, std::span<const Ref<Plane>> in_contact,
                              const Job& job) {
  return linked_faces(rings, job, [&](HalfEdge side) {
    return rings.is_pair(side) && !in_contact[face_of(side)] &&
           !in_contact[face_of(rings.next(side))];
  });
}

}  // namespace

Tree resolve_overlaps(const Tree& soup, const Source& source, const EdgeRings& rings,
                      std::span<const FacePair> contacts, Job& job, bool part_crossings) {
  const std::span<const SourceTriangle> triangles = source.triangles();
  Vector<Ref<Plane>> planes(triangles.size());
  const Grouped<std::uint32_t> others(triangles.size(), [&](const auto& add) {
    for (const auto& [a, b] : contacts) {
      add(a, b);
      add(b, a);
    }
  });
  for (const SourceTriangle& triangle : triangles) {
    if (!others[triangle.index].empty()) planes[triangle.index] = Face(triangle).plane();
  }
  const DisjointSets::Numbering sheets = join_clear_faces(rings, planes, job).numbered();
  if (sheets.count == 1) return soup;
  Vector<std::uint32_t> firsts;
  for (std::uint32_t face = 0; face < triangles.size(); ++face) {
    if (sheets.set_of[face] == firsts.size()) firsts.push_back(face);
  }

  constexpr std::size_t sheets_per_task = 64;
  Vector<Fate> fates(sheets.count);
  Vector<NewFaces> new_faces((sheets.count + sheets_per_task - 1) / sheets_per_task);
  job.for_chunks(sheets.count, sheets_per_task, [&](std::size_t begin, std::size_t end) {
    FaceCutter cutter(soup, source, planes, part_crossings, job);
    for (std::size_t sheet = begin; sheet < end; ++sheet) {
      job.checkpoint();
      const std::uint32_t face = firsts[sheet];
      fates[sheet] = planes[face]
                         ? cutter.decide(face, others[face], new_faces[begin / sheets_per_task])
                         : fate_of(soup, triangles[face], FacePolygon(Face(triangles[face])));
    }
  });
  if (std::ranges::all_of(fates, [](Fate fate) { return fate == Fate::kept; })) return soup;

  Vector<Face> faces;
  faces.reserve(triangles.size());
  for (const SourceTriangle& triangle : triangles) {
    if (fates[sheets.set_of[triangle.index]] == Fate::kept) faces.emplace_back(triangle);
  }
  for (const NewFaces& part : new_faces) faces.append_range(part.faces());
  return make_pending(faces, Box::everything(), 0);
}

}  // namespace cleave
