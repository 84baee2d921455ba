// What both kinds of picture start from: a mesh turned to the eye, framed, lit and put in a tree.
#pragma once

#include "cleave/bsp_tree.hpp"
#include "cleave/picture.hpp"
#include "geometry/point.hpp"

namespace cleave {

class Stage {
 public:
  Stage(const Mesh& mesh, const PictureOptions& options, const Context& context);

  // x and y in pixels from the top left corner, and the depth away from the eye in the same unit.
  [[nodiscard]] Point project(const Vec3& point) const;

  // The face seen at a place in the picture, with its depth as the distance.
  [[nodiscard]] std::optional<TreeHit> look(double x, double y) const;

  // Calls visit(face) in painter's order. Corners are to be passed to project().
  void paint(const std::function<void(const TreeFace&)>& visit) const;

  // A triangle's corner, to be passed to project().
  [[nodiscard]] const Vec3& corner(std::uint32_t triangle, int index) const {
    return mesh_.vertices[mesh_.triangles[triangle][index]];
  }

  struct Look {
    Point normal;  // A unit vector in the axes of project(), on the eye's side.
    bool faces_eye;
    FaceColour colour, lit;
  };
  [[nodiscard]] const Look& look_of(std::uint32_t triangle) const { return looks_[triangle]; }

  // Whether a line belongs between two triangles that meet.
  [[nodiscard]] bool differ(std::uint32_t a, std::uint32_t b) const;

  static constexpr FaceColour ink = {32, 38, 50, 255};

 private:
  [[nodiscard]] Point turned(const Point& p) const {
    return {dot(axes_[0], p), dot(axes_[1], p), dot(axes_[2], p)};
  }

  Mesh mesh_;  // Scaled by a power of two to about unit size.
  BspTree tree_;
  Triple<Point> axes_;  // Right, down and away.
  double scale_ = 1;
  Point shift_ = {};
  Vector<Look> looks_;
};

}  // namespace cleave
