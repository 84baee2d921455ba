// From a format's writer to a path or a stream.
#include <algorithm>
#include <cmath>
#include <new>

#include "failure.hpp"
#include "formats.hpp"
#include "output_file.hpp"

namespace cleave {
namespace io {
namespace {

void check_mesh(const Mesh& mesh, const std::string& name) {
  check_mesh_size(name, mesh.vertices.size(), mesh.triangles.size());
  if (!mesh.colours.empty() && mesh.colours.size() != mesh.triangles.size()) {
    fail(ErrorCode::invalid_mesh, name, "the mesh has colours, but not one for each triangle");
  }
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const auto [x, y, z] = mesh.vertices[i];
    if (std::isfinite(x) && std::isfinite(y) && std::isfinite(z)) continue;
    fail(ErrorCode::invalid_mesh, name, "vertex " + std::to_string(i) + " is NaN or infinite");
  }
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (std::ranges::max(mesh.triangles[i]) < mesh.vertices.size()) continue;
    fail(ErrorCode::invalid_mesh, name,
         "triangle " + std::to_string(i) + " has a vertex index that is out of range");
  }
}

void encode(const Codec& codec, const Mesh& mesh, bool ascii, const Sink::Consumer& consumer,
            const std::string& name, const Context& context) {
  check_mesh(mesh, name);
  try {
    Sink sink(consumer, name, context);
    (ascii ? codec.write_text : codec.write_usual)(mesh, sink);
    sink.flush();
  } catch (const std::bad_alloc&) {
    fail(ErrorCode::limit_exceeded, name, "there is not enough memory to write it");
  }
  if (context.progress) context.progress(1);
}

const Codec& codec_for_path(const std::filesystem::path& path, const WriteOptions& options) {
  return codec_for(options.format ? options.format : format_of(path), path.string());
}

}  // namespace
}  // namespace io

void write_mesh(const std::filesystem::path& path, const Mesh& mesh, const WriteOptions& options,
                const Context& context) {
  io::OutputFile file(path);
  const io::Codec& codec = io::codec_for_path(path, options);
  file.open();
  const auto consumer = [&](std::string_view bytes) { file.write(bytes, context); };
  io::encode(codec, mesh, options.ascii, consumer, path.string(), context);
  file.commit();
}

void write_mesh(std::ostream& stream, const Mesh& mesh, const WriteOptions& options,
                const Context& context) {
  const io::Sink::Consumer consumer = io::stream_consumer(stream, options.name);
  io::encode(io::codec_for(options.format, options.name), mesh, options.ascii, consumer,
             options.name, context);
}

Precision precision_of(const std::filesystem::path& path, const WriteOptions& options) {
  const std::optional<Format> format = options.format ? options.format : format_of(path);
  return format == Format::stl && !options.ascii ? Precision::float32 : Precision::float64;
}

void check_writable(const std::filesystem::path& path, const WriteOptions& options) {
  const io::OutputFile file(path);
  io::codec_for_path(path, options);
}

}  // namespace cleave
