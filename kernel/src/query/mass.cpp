// Sums the moments of the tetrahedra from the middle of the solid's box to a fan on each face. With
// corners 0, a, b and c, their sum s and determinant d, a tetrahedron has the volume d / 6, the
// first moments d s / 24, and the second moments d (a a' + b b' + c c' + s s') / 120.
#include "bsp/measure.hpp"
#include "cleave/error.hpp"
#include "cleave/queries.hpp"
#include "geometry/homogeneous.hpp"
#include "solid/access.hpp"

namespace cleave {
namespace {

// Without their divisors; and of `second`, only the lower triangle.
struct Moments {
  Ball volume;
  Triple<Ball> first = {};
  Triple<Triple<Ball>> second = {};

  void add(const Triple<Ball>& a, const Triple<Ball>& b, const Triple<Ball>& c, Ball sign) {
    const Ball d = sign * dot(cross(a, b), c);
    const Triple<Ball> s = a + b + c;
    volume = volume + d;
    first = first + scaled(s, d);
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j <= i; ++j) {
        second[i][j] = second[i][j] + d * (a[i] * a[j] + b[i] * b[j] + c[i] * c[j] + s[i] * s[j]);
      }
    }
  }

  void add(const Moments& other) {
    volume = volume + other.volume;
    first = first + other.first;
    for (int i = 0; i < 3; ++i) second[i] = second[i] + other.second[i];
  }
};

// Where the planes of a vertex are nearly parallel, its rounded coordinates are the better ones.
Triple<Ball> precise_position(const Vertex& vertex) {
  if (vertex.is_exact()) return lift<Ball>(vertex.at);
  const auto [xyz, w] = homogeneous<Ball>(vertex);
  const Triple<Ball> at = scaled(xyz, Ball(1) / w);
  const bool good = at[0].radius + at[1].radius + at[2].radius < 0x1p-54 * max_norm(vertex.at);
  return good ? at : lift<Ball>(vertex.rounded());
}

// What cannot be told from zero is zero, as in a symmetric part.
double rounded(const Ball& value, int exponent) {
  return std::abs(value.high) <= value.radius ? 0 : std::ldexp(value.high, exponent);
}

}  // namespace

MassProperties mass_properties(const Solid& solid, const Context& context) {
  if (!solid.is_bounded()) throw Error(ErrorCode::unbounded, "an unbounded solid has no centre");
  if (solid.is_empty()) return {};
  const Tree tree = SolidAccess::tree(solid);
  const Box box = rounded_bounds(tree);
  // Lengths are in units of 2^scale, so that their fifth powers neither overflow nor underflow.
  const int scale = std::ilogb(std::max(max_norm(box.size()), 0x1p-900));
  const Ball unit(std::ldexp(1.0, -scale));
  const Triple<Ball> middle = scaled(lift<Ball>(box.centre()), unit);
  Moments sum;
  Job::run(context, [&](Job& job) {
    constexpr std::size_t faces_per_task = 1024;
    Vector<Face> faces;
    for_each_face(tree, [&](Face face) { faces.push_back(face); });
    Vector<Moments> parts((faces.size() + faces_per_task - 1) / faces_per_task);
    job.for_chunks(faces.size(), faces_per_task, [&](std::size_t begin, std::size_t end) {
      for (const Face face : std::span(faces).subspan(begin, end - begin)) {
        const FacePolygon polygon(face);
        const auto at = [&](std::size_t i) {
          return scaled(precise_position(polygon[i]), unit) - middle;
        };
        const Triple<Ball> first = at(0);
        Triple<Ball> last = at(1);
        for (std::size_t i = 2; i < polygon.size(); ++i) {
          const Triple<Ball> next = at(i);
          parts[begin / faces_per_task].add(first, last, next, Ball(face.orientation()));
          last = next;
        }
      }
    });
    for (const Moments& part : parts) sum.add(part);
  });

  const Ball volume = sum.volume / Ball(6);
  const Triple<Ball> centre = scaled(sum.first, Ball(0.25) / sum.volume);
  const auto spread = [&](int i, int j) {
    return sum.second[std::max(i, j)][std::min(i, j)] / Ball(120) - volume * centre[i] * centre[j];
  };
  MassProperties result;
  result.volume = rounded(volume, 3 * scale);
  Point place = box.centre();
  for (int i = 0; i < 3 && centre[0].radius < infinity; ++i) {
    place[i] = rounded(middle[i] + centre[i], scale);
    const int u = next_axis(i), v = last_axis(i);
    result.inertia[i][i] = rounded(spread(u, u) + spread(v, v), 5 * scale);
    result.inertia[u][v] = result.inertia[v][u] = rounded(-spread(u, v), 5 * scale);
  }
  result.centre = to_vec3(place);
  return result;
}

}  // namespace cleave
