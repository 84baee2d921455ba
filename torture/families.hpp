#pragma once

#include <cstdint>

#include "torture/case.hpp"

namespace cleave::torture {

enum class Family { coplanar, touching, nearly_parallel, tiny, huge, far_away, chained };
inline constexpr std::array<std::string_view, 7> family_names = {
    "coplanar", "touching", "nearly-parallel", "tiny", "huge", "far-away", "chained"};

inline std::string_view name_of(Family family) { return family_names.at(static_cast<int>(family)); }

// The case depends on nothing but the arguments. Every operand passes check_mesh(). Few engines
// have an xor, so it is drawn only on request.
[[nodiscard]] Case draw_case(Family family, std::uint32_t seed, std::uint32_t number,
                             bool with_xor);

}  // namespace cleave::torture
