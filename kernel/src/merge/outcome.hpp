#pragma once

#include <span>

#include "bsp/face.hpp"
#include "merge/operation.hpp"

namespace cleave {

struct FatedPiece {
  Polygon polygon;
  Fate fate;
};

// The fate that all the pieces share, or Fate::undecided.
inline Fate common_fate(std::span<const FatedPiece> pieces) {
  const Fate first = pieces.front().fate;
  return std::ranges::all_of(pieces, [&](const FatedPiece& piece) { return piece.fate == first; })
             ? first
             : Fate::undecided;
}

// New fragments, which this keeps alive, as faces of the result.
class NewFaces {
 public:
  // Returns the fate of `face`, which `pieces` make up. If they share one, the face stays whole.
  // Otherwise it is dropped, and the pieces that survive are added.
  //
  // A face survives whole though another has `pierced` it only where more sheets meet in their
  // line. It is replaced all the same, because export looks for crossings only at fragments.
  Fate replace(Face face, std::span<const FatedPiece> pieces, bool pierced) {
    const Fate fate = common_fate(pieces);
    if (fate == Fate::dropped || (fate != Fate::undecided && !pierced)) return fate;
    add(face, pieces);
    return Fate::dropped;
  }

  // Adds the pieces that survive. Those that are kept face the same way as `face`.
  void add(Face face, std::span<const FatedPiece> pieces) {
    if (faces_.empty()) faces_.reserve(64);
    writer_.forget_vertices();
    for (const FatedPiece& piece : pieces) {
      if (piece.fate == Fate::dropped) continue;
      const bool flipped = face.flipped() != (piece.fate == Fate::flipped);
      faces_.push_back(Face(writer_.add(piece.polygon)).flipped_if(flipped));
    }
  }

  // Moves the faces of `other` to the end of these.
  void take(NewFaces& other) {
    faces_.append_range(other.faces_);
    other.faces_.clear();
    writer_.take(other.writer_);
  }

  [[nodiscard]] std::span<const Face> faces() const { return faces_; }

 private:
  FragmentWriter writer_;
  Vector<Face> faces_;
};

}  // namespace cleave
