#include "torture/case.hpp"

#include <algorithm>
#include <format>
#include <fstream>
#include <nlohmann/json.hpp>

namespace cleave::torture {

using Json = nlohmann::ordered_json;

Solid apply(Boolean step, const Solid& a, const Solid& b, const Context& context) {
  if (step == Boolean::unite) return unite(a, b, context);
  if (step == Boolean::intersect) return intersect(a, b, context);
  if (step == Boolean::subtract) return subtract(a, b, context);
  return symmetric_difference(a, b, context);
}

double size_of(const Bounds& box) {
  return std::max({box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z, 0.0});
}

double reach_of(const Bounds& box) {
  return std::max({box.max.x, box.max.y, box.max.z, -box.min.x, -box.min.y, -box.min.z, 0.0});
}

std::vector<std::filesystem::path> save_case(const Case& problem,
                                             const std::filesystem::path& folder,
                                             const std::string& extension,
                                             const std::string& about) {
  std::filesystem::create_directories(folder);
  std::vector<std::filesystem::path> paths;
  Json index = {{"about", printable(about)}, {"operands", Json::array()}, {"steps", Json::array()}};
  for (const Mesh& operand : problem.operands) {
    const std::string name = std::format("{}.{}", paths.size() + 1, extension);
    write_mesh(paths.emplace_back(folder / name), operand, {.ascii = true}, one_thread);
    index["operands"].push_back(name);
  }
  for (const Boolean step : problem.steps) index["steps"].push_back(name_of(step));
  write_text(folder / "case.json", index.dump(2) + "\n");
  return paths;
}

Case load_case(const std::filesystem::path& folder) {
  const std::string path = folder / "case.json";
  std::ifstream file(path);
  if (!file) throw Error(ErrorCode::io_failure, path + ": cannot read", {.file = path});
  const auto refusal = [&](const std::string& cause) {
    return Error(ErrorCode::malformed_file, path + ": " + cause, {.file = path});
  };
  std::vector<std::string> operands, steps;
  try {
    const Json index = Json::parse(file);
    index.at("operands").get_to(operands);
    index.at("steps").get_to(steps);
  } catch (const Json::exception& error) {
    throw refusal(error.what());
  }
  if (operands.size() != steps.size() + 1) throw refusal("n operands need n - 1 steps");
  Case problem;
  for (const std::string& step : steps) {
    const auto* const found = std::ranges::find(boolean_names, step);
    if (found == boolean_names.end()) throw refusal("there is no step '" + step + "'");
    problem.steps.push_back(static_cast<Boolean>(found - boolean_names.begin()));
  }
  for (const std::string& name : operands) {
    problem.operands.push_back(read_mesh(folder / name, {}, one_thread));
  }
  return problem;
}

void write_text(const std::filesystem::path& path, const std::string& text) {
  if (std::ofstream file(path, std::ios::binary); file << text << std::flush) return;
  throw Error(ErrorCode::io_failure, path.string() + ": cannot write", {.file = path});
}

std::string printable(const std::string& bytes) {
  const auto text = Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace))
                        .get<std::string>();
  std::string result;
  for (std::string_view rest = text; !rest.empty();) {
    const bool is_control = rest[0] != '\n' && rest[0] != '\t' && (rest[0] & 0xE0) == 0;
    const bool is_reserved = rest.starts_with("\uFFFE") || rest.starts_with("\uFFFF");
    result += is_control || is_reserved ? "\uFFFD" : rest.substr(0, 1);
    rest.remove_prefix(is_reserved ? 3 : 1);
  }
  return result;
}

}  // namespace cleave::torture
