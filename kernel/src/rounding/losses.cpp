#include "rounding/losses.hpp"

#include <array>
#include <cfloat>
#include <charconv>
#include <numeric>

#include "cleave/error.hpp"
#include "mesh/repair_log.hpp"
#include "rounding/grid.hpp"
#include "rounding/shell_volumes.hpp"

namespace cleave {
namespace {

std::string roughly(double value) {
  std::array<char, 32> text;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value,
                                     std::chars_format::general, 2)
                           .ptr};
}

}  // namespace

Losses::Losses(const Mesh& before, Precision precision, Job& job)
    : before_(before), precision_(precision), job_(job) {
  for (const Vec3& vertex : before.vertices) {
    const Point p = to_point(vertex);
    // Leaves room for snapping.
    if (precision == Precision::float32 && max_norm(p) > 0.999 * FLT_MAX) {
      refuse("a coordinate is beyond their range", p);
    }
    bounds_.include(p);
  }
  scale_ = std::min(1 / max_norm(bounds_.size()), coordinate_limit);
  volume_ = volume_of(before);
}

double Losses::spacing() const { return spacing_at(bounds_, precision_); }

void Losses::refuse(const std::string& cause, const Point& place) const {
  throw Error(ErrorCode::beyond_precision,
              std::string(precision_ == Precision::float32 ? "floats" : "doubles") +
                  " cannot hold the solid near " + to_text(place) + ": " + cause,
              {.point = to_vec3(place)});
}

double Losses::volume_of(const Mesh& mesh) const {
  constexpr std::size_t chunk = 1 << 14;
  Vector<double> parts((mesh.triangles.size() + chunk - 1) / chunk);
  job_.for_chunks(mesh.triangles.size(), chunk, [&](std::size_t begin, std::size_t end) {
    ShellVolumes::Shell part = {bounds_.centre()};
    const auto at = [&](std::uint32_t vertex) { return to_point(mesh.vertices[vertex]); };
    for (const auto& [a, b, c] : std::span(mesh.triangles).subspan(begin, end - begin))
      part.add({at(a), at(b), at(c)}, scale_);
    parts[begin / chunk] = part.volume;
  });
  return std::accumulate(parts.begin(), parts.end(), 0.0);
}

void Losses::check_volume(const Mesh& after) const {
  constexpr double most_change = 1e-4;
  if (precision_ != Precision::float32) return;
  const double change = std::abs(volume_of(after) - volume_);
  if (change <= most_change * std::abs(volume_)) return;
  refuse("they are up to " + roughly(spacing()) + " apart there, which changes its volume by " +
             roughly(std::min(change / std::abs(volume_), 1.0)) + " of itself",
         bounds_.centre());
}

void Losses::note_missed(const Faces& faces, std::span<const std::uint32_t> shell_of,
                         std::size_t shell) {
  Box box = Box::nothing();
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    if (shell_of[face] == shell) box.include(box_around(faces[face]));
  }
  const Point room = nearest_in(precision_, box.high) - nearest_in(precision_, box.low);
  if (std::ranges::min(room) == 0) return;
  missed_.resize(faces.size(), 0);
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    if (shell_of[face] == shell) missed_[face] = 1;
  }
}

// A shell's thickness is taken as that of a plate with its volume and area.
std::size_t Losses::count_lost_shells(std::span<const Descendant> survivors) {
  Vector<Point> vertices;
  vertices.reserve(before_.vertices.size());
  for (const Vec3& vertex : before_.vertices) vertices.push_back(to_point(vertex));
  const Faces faces = {vertices, before_.triangles};
  const ShellVolumes shells(faces, EdgeRings(faces.triangles, vertices.size(), job_), scale_, job_);
  Vector<std::uint8_t> lost(shells.all.size(), 1);
  for (const Descendant& survivor : survivors) lost[shells.shell_of[survivor.face]] = 0;
  if (precision_ == Precision::float32) {
    Vector<double> areas(lost.size(), 0);
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
      if (lost[shells.shell_of[face]] != 0) areas[shells.shell_of[face]] += area_of(faces[face]);
    }
    for (std::size_t i = 0; i < lost.size(); ++i) {
      if (lost[i] == 0) continue;
      const ShellVolumes::Shell& shell = shells.all[i];
      const double thickness = 2 * std::abs(shell.volume) / (areas[i] * scale_ * scale_) / scale_;
      if (!(thickness > spacing_at(1 / scale_, precision_))) continue;
      note_missed(faces, shells.shell_of, i);
      refuse("they are up to " + roughly(spacing()) + " apart there, and a " +
                 (shell.volume > 0 ? "body " : "cavity ") + roughly(thickness) + " thick is lost",
             shell.corner);
    }
  }
  return static_cast<std::size_t>(std::ranges::count(lost, 1));
}

}  // namespace cleave
