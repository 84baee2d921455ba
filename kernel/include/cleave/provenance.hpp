#pragma once

#include <array>
#include <cstddef>

#include "cleave/affine.hpp"
#include "cleave/mesh.hpp"

namespace cleave {

/// The weights of a source triangle's three corners that give a point. They sum to 1.
using Barycentric = std::array<double, 3>;

/// Returns where each corner of result.triangles[triangle] lies in the triangle of `source` that
/// its origin names, so that colours, normals and texture coordinates can be carried over.
/// `placement` is the product of the transforms that the operand went through.
///
/// Weights are computed in floating point. They leave [0, 1] by more than rounding only where
/// triangles with one face id were joined, or where a repair filled a hole beside the triangle.
///
/// Throws Error with ErrorCode::invalid_argument if the result has no origin for that triangle, or
/// if `source` lacks the triangle that it names.
[[nodiscard]] std::array<Barycentric, 3> source_weights(const Mesh& result, std::size_t triangle,
                                                        const Mesh& source,
                                                        const Affine& placement = {});

}  // namespace cleave
