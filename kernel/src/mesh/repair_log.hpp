// What mending tells the user.
#pragma once

#include <string>

#include "cleave/import.hpp"
#include "geometry/point.hpp"

namespace cleave {

// "(x, y, z)", in the shortest digits that read back the same.
std::string to_text(const Point& point);

class RepairLog {
 public:
  void note(RepairKind kind, const Point& place, std::size_t count = 1);

  [[nodiscard]] ImportReport report() const;

 private:
  struct Entry {
    std::size_t count = 0;
    Point place = {};
  };

  std::array<Entry, static_cast<std::size_t>(RepairKind::dropped_flap)> entries_;
};

}  // namespace cleave
