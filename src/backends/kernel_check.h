#pragma once

#include "backends/lockstep.h"
#include "gpu/gpu_backend.h"

namespace murmur {

/// Steps a few hundred boids of this scene with the very kernels and maps of `gpu`, and with the reference.
/// A driver may round differently or ignore `precise`, and this is how that shows. The flock in `gpu` is not
/// touched. Throws gl::ShaderRejected.
std::optional<Difference> checkKernels(const GpuBackend& gpu, const Scene& scene, const StepInputs& inputs);

}  // namespace murmur
