#pragma once

#include <gtest/gtest.h>

#include "base/output_file.h"
#include "device/opengl/context.h"
#include "device/shader_source.h"
#include "sim/simulation.h"

namespace murmur::test {

constexpr std::array<const char*, 3> kBackends = {"reference", "cpu", "gpu"};

/// With a context current that stops at any OpenGL error. It throws if there is none.
device::ShaderLibrary& shaders();
/// One of kBackends, or "gpu as on hardware" for the kernels that are tuned for a real GPU.
std::unique_ptr<Backend> backend(std::string_view name);
Scene sceneOf(const std::string& toml);
void step(Simulation& simulation, int steps);
std::uint64_t hashAfter(const Scene& scene, std::string_view backendName, int steps);
OutputPath output(const Path& path);
/// Empty, and of this test's own.
Path scratchFolder();

/// Puts a function of the test's own in the place of one of OpenGL's.
template <class Function>
class Replacement {
public:
    Replacement(Function& slot, std::type_identity_t<Function> function)
        : slot_(slot), real_(std::exchange(slot, function)) {}
    ~Replacement() { slot_ = real_; }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;

private:
    Function& slot_;
    Function real_;
};

}  // namespace murmur::test
