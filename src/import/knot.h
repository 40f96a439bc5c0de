#pragma once

#include "scene/attachment.h"

namespace murmur {

constexpr std::string_view kKnotName = "builtin:knot";

/// Builds a sample mesh: a closed tube that is tied in a trefoil knot and faces +z.
Mesh knotMesh();

}  // namespace murmur
