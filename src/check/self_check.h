#pragma once

#include "check/lockstep.h"
#include "gl/shader_source.h"

namespace murmur {

/// Checks the kernels of every model and feature on the current context's GPU.
std::optional<Difference> runSelfCheck(gl::ShaderLibrary& shaders);

}  // namespace murmur
