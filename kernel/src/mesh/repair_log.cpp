#include "mesh/repair_log.hpp"

#include <charconv>

namespace cleave {
namespace {

struct Wording {
  const char *verb, *one, *many;
};

// In the order of RepairKind.
constexpr std::array<Wording, 9> wordings = {{
    {"turned", "flipped face", "flipped faces"},
    {"turned", "inside-out body", "inside-out bodies"},
    {"dropped", "duplicate face", "duplicate faces"},
    {"merged", "duplicate shell", "duplicate shells"},
    {"removed", "face of an inner wall", "faces of inner walls"},
    {"filled in", "missing triangle", "missing triangles"},
    {"welded", "vertex along a hairline crack", "vertices along hairline cracks"},
    {"filled", "hole", "holes"},
    {"dropped", "face of a loose flap", "faces of loose flaps"},
}};

std::string to_text(double value) {
  std::array<char, 32> digits;
  return {digits.data(), std::to_chars(digits.data(), digits.data() + 32, value + 0.0).ptr};
}

}  // namespace

std::string to_text(const Point& point) {
  return '(' + to_text(point[0]) + ", " + to_text(point[1]) + ", " + to_text(point[2]) + ')';
}

void RepairLog::note(RepairKind kind, const Point& place, std::size_t count) {
  Entry& entry = entries_[static_cast<std::size_t>(kind) - 1];
  if (entry.count == 0) entry.place = place;
  entry.count += count;
}

ImportReport RepairLog::report() const {
  static_assert(wordings.size() == std::tuple_size_v<decltype(entries_)>);
  ImportReport report;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const auto& [count, place] = entries_[i];
    if (count == 0) continue;
    const auto& [verb, one, many] = wordings[i];
    const std::string description = std::string(verb) + ' ' + std::to_string(count) + ' ' +
                                    (count == 1 ? one : many) +
                                    (count == 1 ? " at " : ", one at ") + to_text(place);
    report.repairs.push_back({static_cast<RepairKind>(i + 1), count, to_vec3(place), description});
  }
  return report;
}

}  // namespace cleave
