#pragma once

#include "backends/lockstep.h"
#include "gl/shader_source.h"

namespace murmur {

/// One that uses every operation.
SharedRule trialRule();

/// For each model and number of dimensions that it works in, a plain scene and one with every feature.
std::vector<Scene> scenesOfEveryModel();

/// Checks the kernels of those scenes on the current context's GPU.
std::optional<Difference> runSelfCheck(gl::ShaderLibrary& shaders);

}  // namespace murmur
