// Runs the built program from a shell, in a scratch folder.
#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include "io/fixtures.hpp"

namespace cleave::io_fixtures {

// A cube with sides of 2, moved along x.
inline Mesh cube_at(double x) {
  Mesh mesh = parsed(
      "OFF 8 6\n0 0 0\n2 0 0\n0 2 0\n2 2 0\n0 0 2\n2 0 2\n0 2 2\n2 2 2\n"
      "4 0 2 3 1\n4 4 5 7 6\n4 0 1 5 4\n4 2 6 7 3\n4 0 4 6 2\n4 1 3 7 5\n",
      Format::off);
  for (Vec3& vertex : mesh.vertices) vertex.x += x;
  return mesh;
}

inline Mesh inside_out(Mesh mesh) {
  for (Triangle& triangle : mesh.triangles) std::swap(triangle[0], triangle[1]);
  return mesh;
}

struct Outcome {
  int status;
  std::string out, err;
};

class Program : public testing::Test {
 protected:
  Program() {
    write_mesh(folder / "a.stl", cube_at(0));
    write_mesh(folder / "b.off", cube_at(0.5));
    write_mesh(folder / "c.ply", cube_at(1.5));
  }

  [[nodiscard]] std::string in_folder(const std::string& line) const {
    const std::filesystem::path program = CLEAVE_PROGRAM;
    return "exec >'" + (logs_ / "out").string() + "' 2>'" + (logs_ / "err").string() + "'; PATH='" +
           program.parent_path().string() + "':$PATH; cd '" + (folder / "").string() + "'; " + line;
  }

  [[nodiscard]] Outcome shell(const std::string& line) const {
    // NOLINTNEXTLINE(bugprone-command-processor): the tests run the program as a shell user does.
    const int status = std::system(in_folder(line).c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(logs_ / "out"),
            contents(logs_ / "err")};
  }

  [[nodiscard]] std::string output_of(const std::string& line) const {
    const Outcome outcome = shell(line);
    EXPECT_EQ(outcome.status, 0) << line << "\n" << outcome.err;
    return outcome.out;
  }

  void expect_refusal(const std::string& line, const std::string& cause) const {
    SCOPED_TRACE(line);
    const std::set<std::string> before = folder.names();
    const Outcome outcome = shell(line);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(outcome.err.contains(cause)) << outcome.err;
    EXPECT_EQ(folder.names(), before);
  }

  const ScratchFolder folder;

 private:
  const ScratchFolder logs_;
};

}  // namespace cleave::io_fixtures
