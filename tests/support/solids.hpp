// Checks for the kernel's tests. They share no code with the kernel.
#pragma once

#include <gtest/gtest.h>

#include "support/shapes.hpp"

namespace cleave::test {

// Each edge is walked equally often both ways, and each vertex is used.
testing::AssertionResult is_closed(const Mesh& mesh);

// The exported mesh is closed, and has the volume and area that the solid reports.
testing::AssertionResult exports_faithfully(const Solid& solid);

bool same_bytes(const Mesh& a, const Mesh& b);

}  // namespace cleave::test
