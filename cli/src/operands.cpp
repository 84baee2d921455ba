#include "operands.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <exception>
#include <filesystem>
#include <format>

#include "files.hpp"

namespace cleave::cli {
namespace {

// Below this many bytes in all, starting threads costs more than it saves.
constexpr std::uintmax_t least_parallel_bytes = 1 << 16;

// Pipes are read in order, since one program may feed them all.
bool is_worth_threads(const Arguments& arguments) {
  if (arguments.threads == 1 || arguments.inputs.size() < 2) return false;
  std::uintmax_t bytes = 0;
  for (const std::string& path : arguments.inputs) {
    std::error_code not_a_file;
    bytes += std::filesystem::file_size(path, not_a_file);
    if (not_a_file) return false;
  }
  return bytes >= least_parallel_bytes;
}

void call_in_parallel(int threads, const std::function<void()>& work) {
  const int cores = tbb::info::default_concurrency();
  const int workers = threads == 0 ? cores : std::min(threads, cores);
  // The limit covers the threads that each import starts too.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, workers);
  tbb::parallel_for(0, workers, [&](int /*worker*/) { work(); });
}

// No colour becomes no id.
std::uint32_t id_of(FaceColour colour) { return ~std::bit_cast<std::uint32_t>(colour); }
FaceColour colour_of(const FaceOrigin& origin) { return std::bit_cast<FaceColour>(~origin.id); }

class Loader {
 public:
  Loader(Run& run, const std::function<void(const Mesh&)>& inspect, bool with_colours)
      : run_(run),
        paths_(run.arguments().inputs),
        inspect_(inspect),
        with_colours_(with_colours),
        context_(run.context("reading")),
        operands_(paths_.size()),
        failures_(paths_.size()) {}

  // Files are claimed in order, so all those before a failed one are finished.
  void load_unclaimed() {
    while (!failed_) {
      const std::size_t index = next_++;
      if (index >= paths_.size()) return;
      try {
        load(paths_[index], operands_[index]);
      } catch (...) {
        failures_[index] = std::current_exception();
        failed_ = true;
      }
    }
  }

  std::vector<Operand> finish() && {
    for (std::size_t i = 0; i < paths_.size(); ++i) {
      if (failures_[i]) std::rethrow_exception(failures_[i]);
      for (const Repair& repair : operands_[i].report.repairs) {
        run_.console().note(std::format("{}: {}", input_name(paths_[i]), repair.description));
      }
    }
    return std::move(operands_);
  }

 private:
  void load(const std::string& path, Operand& operand) {
    const Mesh mesh = read_input(path, run_.arguments(), half_of_a_file());
    operand.file = path;
    operand.triangles = mesh.triangles.size();
    operand.coloured = with_colours_ && !mesh.colours.empty();
    std::vector<std::uint32_t> ids;
    if (operand.coloured) std::ranges::transform(mesh.colours, std::back_inserter(ids), id_of);
    const ImportOptions options{
        .repair = run_.arguments().repair, .report = &operand.report, .face_ids = ids};
    try {
      operand.solid = Solid::from_mesh(mesh, options, half_of_a_file());
    } catch (const Error& error) {
      throw Error(error.code(), std::format("{}: {}", input_name(path), error.what()));
    }
    if (inspect_) inspect_(mesh);
  }

  // A context whose progress counts towards that of all files.
  Context half_of_a_file() {
    Context context = context_;
    if (!context.progress) return context;
    context.progress = [this, before = 0.0](double now) mutable {
      context_.progress(done_ += (now - before) / static_cast<double>(2 * paths_.size()));
      before = now;
    };
    return context;
  }

  Run& run_;
  const std::vector<std::string>& paths_;
  const std::function<void(const Mesh&)>& inspect_;
  bool with_colours_;
  const Context context_;
  std::vector<Operand> operands_;
  std::vector<std::exception_ptr> failures_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> failed_ = false;
  std::atomic<double> done_ = 0;
};

}  // namespace

std::vector<Operand> load_operands(Run& run, const std::function<void(const Mesh&)>& inspect,
                                   bool with_colours) {
  const Arguments& arguments = run.arguments();
  if (std::ranges::count(arguments.inputs, standard_stream) > 1) {
    throw Error(ErrorCode::invalid_argument, "standard input can be only one of the operands");
  }
  Loader loader(run, inspect, with_colours);
  if (is_worth_threads(arguments)) {
    call_in_parallel(arguments.threads, [&] { loader.load_unclaimed(); });
  } else {
    loader.load_unclaimed();
  }
  return std::move(loader).finish();
}

void restore_colours(Mesh& mesh) {
  mesh.colours.resize(mesh.origins.size());
  std::ranges::transform(mesh.origins, mesh.colours.begin(), colour_of);
}

}  // namespace cleave::cli
