#pragma once

#include "cleave/csg.hpp"
#include "cleave/modelling.hpp"
#include "csg/arguments.hpp"

namespace cleave::io::csg {

// How finely a node is divided, by its $fn, $fa and $fs and the rules of OpenSCAD 2021.01. A count
// past the limit throws ErrorCode::limit_exceeded.
class Fineness {
 public:
  Fineness(const Arguments& arguments, const CsgOptions& options);

  [[nodiscard]] int of_circle(double radius) const;
  [[nodiscard]] int of_extrusion(const Region& region, double height, const ExtrudeOptions& shape,
                                 const Context& context) const;

  [[nodiscard]] int checked(double count, const char* items) const;

 private:
  double count_, angle_, length_;
  int limit_;
};

}  // namespace cleave::io::csg
