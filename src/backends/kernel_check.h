#pragma once

#include "backends/lockstep.h"
#include "gpu/gpu_backend.h"

namespace murmur {

/// Steps a few hundred boids of this scene with the kernels and maps of `gpu`, and compares them with the
/// reference. This catches a driver that rounds differently or ignores `precise`. The flock in `gpu` is not
/// touched. Throws gl::ShaderRejected if a kernel does not build.
std::optional<Difference> checkKernels(const GpuBackend& gpu, const Scene& scene, const StepInputs& inputs);

}  // namespace murmur
