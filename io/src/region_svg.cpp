#include "cleave/region_svg.hpp"

#include <algorithm>

#include "output_file.hpp"
#include "sink.hpp"

namespace cleave {
namespace {

void put_outline(const Outline& outline, io::Sink& sink) {
  for (const Vec2& p : outline)
    sink.next().text(&p == outline.data() ? "M" : " L", p.x, " ", 0 - p.y);
  sink.next().text(" Z\n");
}

void put_region(const Region& region, io::Sink sink, const Context& context) {
  const auto [min, max] = region.is_empty() ? Bounds2{{0, 0}, {1, 1}} : region.bounds();
  const double margin = std::max(max.x - min.x, max.y - min.y) / 64;
  const double width = max.x - min.x + 2 * margin, height = max.y - min.y + 2 * margin;
  sink.next().text(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", width, R"(mm" height=")",
                   height, R"(mm" viewBox=")", min.x - margin, " ", -max.y - margin, " ", width,
                   " ", height, "\">\n");
  sink.next().text(
      R"(<g fill="#c9d8e8" fill-rule="evenodd" stroke="#1d2b3a" stroke-linejoin="round" )",
      R"(stroke-width=")", margin / 8, "\">\n");
  for (const PolygonWithHoles& polygon : region.outlines(context)) {
    sink.next().text("<path d=\"");
    put_outline(polygon.outer, sink);
    for (const Outline& hole : polygon.holes) put_outline(hole, sink);
    sink.next().text("\"/>\n");
  }
  sink.next().text("</g>\n</svg>\n");
  sink.flush();
}

}  // namespace

void write_svg(const std::filesystem::path& path, const Region& region, const Context& context) {
  io::OutputFile file(path);
  file.open();
  const auto consumer = [&](std::string_view bytes) { file.write(bytes, context); };
  put_region(region, {consumer, path.string(), context}, context);
  file.commit();
}

void write_svg(std::ostream& stream, const Region& region, const Context& context) {
  put_region(region, {io::stream_consumer(stream, "output"), "output", context}, context);
}

}  // namespace cleave
