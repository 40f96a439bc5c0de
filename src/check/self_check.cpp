#include "check/self_check.h"

#include "check/kernel_check.h"
#include "cpu/reference.h"
#include "scene/toml_reader.h"

namespace murmur {
namespace {

constexpr std::array kScenes = {
    R"(world.size = [400, 300]
       flock = { count = 400, crowd_limit = 10 }
       terrain = { weight = 1, noise_scale = 0.01 }
       food.weight = 0.3)",
    R"(world = { size = [300, 120, 200], edges = "soft" }
       steer = { view_angle = 250, damping = true }
       terrain = { weight = 1, height = 40, noise_scale = 0.01 }
       wind.curl = 0.5
       pointer.weight = 0.1
       species = [{ count = 250, flees = ["1"] }, { count = 20, chases = ["0"] }])",
    R"(model = "forage"
       world.edges = "bounce"
       flock.count = 300
       food.weight = 0.7
       terrain.weight = 0.3
       obstacle = [{ radius = 150 }])",
    R"(model = "roost"
       world = { size = [60, 10, 60], edges = "soft", rate = 10 }
       flock.count = 200)",
    R"(model = "vicsek"
       world.size = [8, 8]
       flock.count = 200)",
    R"(model = "couzin"
       world.size = [50, 50, 50]
       flock.count = 200)"};

}  // namespace

std::optional<Difference> runSelfCheck(gl::ShaderLibrary& shaders) {
    const GpuBackend gpu(std::make_shared<KernelCache>(shaders));
    for (const char* text : kScenes) {
        Simulation simulation(readScene(text, "self-check").finish(), makeReferenceBackend());
        if (auto difference = checkKernels(gpu, simulation.scene(), simulation.inputs())) return difference;
    }
    return std::nullopt;
}

}  // namespace murmur
