// How two convex polygons meet.
#pragma once

#include "geometry/polygon.hpp"

namespace cleave {

// Whether the polygons are the same by construction, whichever way they face.
bool same_corners(const Polygon& a, const Polygon& b);

// A face is classified on its two layers: just in front of its plane, and just behind. A cutter
// that passes through the plane shows in both; one that only stands on it shows in one.
enum Layers : std::uint8_t { no_layer = 0, front_layer = 1, back_layer = 2, both_layers = 3 };

// For each of two polygons, the layers on which cuts are of interest.
using WantedLayers = std::array<Layers, 2>;
inline constexpr WantedLayers all_layers = {both_layers, both_layers};

enum class Contact {
  apart,      // They certainly have no point in common.
  coplanar,   // They lie in one plane.
  touching,   // They may have, but neither cuts the other on a wanted layer.
  may_cross,  // Ask cut_between().
};

// A quick sorting of the cases that constructs nothing.
Contact contact_between(const Polygon& a, const Polygon& b, Arena& scratch,
                        WantedLayers wanted = all_layers);

// The segment, of positive length, that two polygons have in common.
struct Cut {
  std::array<Vertex, 2> ends;
  // For each polygon, the layers of its interior that the other cuts.
  std::array<Layers, 2> layers;
};

// Both layers are no_layer, and the ends are not set, if the polygons are coplanar, or meet only in
// a point or along edges of both, or on no wanted layer.
Cut cut_between(const Polygon& a, const Polygon& b, Arena& scratch,
                WantedLayers wanted = all_layers);

}  // namespace cleave
