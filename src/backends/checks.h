#pragma once

// Comparisons between backends, bit for bit.

#include "device/shader_source.h"
#include "gpu/gpu_backend.h"
#include "sim/simulation.h"

namespace murmur {

struct Difference {
    std::uint64_t step = 0;
    std::optional<std::uint32_t> boid;  ///< It is empty if all the boids agree.
    std::array<std::string, 2> backends;
    std::array<std::string, 2> states;

    /// Returns three lines: the step and the boid, then the boid's state on each backend.
    [[nodiscard]] std::string describe() const;
};

/// Finds the first boid, or else the first cell, whose bits differ. It leaves the step and the backends
/// empty.
std::optional<Difference> compare(const Flock& first, const Flock& second, const Scene& scene);
/// Does so for two runs of one scene.
std::optional<Difference> compare(Simulation& first, Simulation& second);

/// Steps a few hundred boids of this scene with the kernels and maps of `gpu`, and compares them with the
/// reference. This catches a driver that rounds differently or ignores `precise`. The flock in `gpu` is not
/// touched. Throws device::ShaderRejected if a kernel does not build.
std::optional<Difference> checkKernels(const GpuBackend& gpu, const Scene& scene, const StepInputs& inputs);

/// Returns two rules that use every operation between them. The second has cells, a picture, births and
/// deaths.
std::array<SharedRule, 2> trialRules();

/// Returns a plain scene and one with every feature, for each model in each dimension that it supports.
std::vector<Scene> scenesOfEveryModel();

/// Checks the kernels of those scenes on the current context's GPU.
std::optional<Difference> runSelfCheck(device::ShaderLibrary& shaders);

}  // namespace murmur
