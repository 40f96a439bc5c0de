#pragma once

#include "backends/lockstep.h"
#include "gl/shader_source.h"

namespace murmur {

/// Returns a rule that uses every operation.
SharedRule trialRule();

/// Returns a plain scene and one with every feature, for each model in each dimension that it supports.
std::vector<Scene> scenesOfEveryModel();

/// Checks the kernels of those scenes on the current context's GPU.
std::optional<Difference> runSelfCheck(gl::ShaderLibrary& shaders);

}  // namespace murmur
