// The whole kernel. Files are read and written by <cleave/io.hpp>.
#pragma once

#include "cleave/affine.hpp"
#include "cleave/context.hpp"
#include "cleave/convex_cells.hpp"
#include "cleave/error.hpp"
#include "cleave/export.hpp"
#include "cleave/import.hpp"
#include "cleave/mesh.hpp"
#include "cleave/modelling.hpp"
#include "cleave/oriented_plane.hpp"
#include "cleave/polygon.hpp"
#include "cleave/provenance.hpp"
#include "cleave/region.hpp"
#include "cleave/shapes.hpp"
#include "cleave/solid.hpp"
#include "cleave/weld.hpp"
