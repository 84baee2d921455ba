#include "cleave/write_file.hpp"

#include "output_file.hpp"

namespace cleave {

void write_file(const std::filesystem::path& path, std::string_view bytes, const Context& context) {
  io::OutputFile file(path);
  file.open();
  file.write(bytes, context);
  file.commit();
}

}  // namespace cleave
