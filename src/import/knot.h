#pragma once

#include "scene/attachment.h"

namespace murmur {

constexpr std::string_view kKnotName = "builtin:knot";

/// A sculpture to try meshes with: a closed tube that is tied in a trefoil, and faces +z.
Mesh knotMesh();

}  // namespace murmur
