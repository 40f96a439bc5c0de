// Gives every variant of the kernels to the driver, and names each on standard error before the driver says
// anything of it. tests/portability/check_machine_code.py reads the result.
//
//   build_kernels [SHADERS]

#include "backends/checks.h"
#include "base/messages.h"
#include "device/driver.h"
#include "device/opengl/context.h"
#include "device/opengl/headless_context.h"
#include "gpu/kernel_cache.h"
#include "scene/builtin.h"
#include "terminal/terminal.h"

namespace murmur {
namespace {

void GLAD_API_PTR printMessage(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/,
                               GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
    fmt::print(stderr, "{}\n", message);
}

void build(device::ShaderLibrary& shaders, const std::string& name, const device::ProgramRecipe& recipe) {
    fmt::print(stderr, "KERNEL {}\n", name);
    device::Program(shaders, recipe).use();
}

void buildLiving(device::ShaderLibrary& shaders, const Scene& scene) {
    const StepInputs inputs = makeStepInputs(scene);
    for (int index = 0; index < kKernelCount; ++index) {
        const auto kernel = static_cast<Kernel>(index);
        if ((kernel != Kernel::Step && kernel < Kernel::Claim) || !isNeeded(kernel, inputs)) continue;
        const device::ProgramRecipe recipe = kernelRecipe(kernel, KernelVariant::of(kernel, inputs, 0, true));
        const std::string_view crowds = kernel == Kernel::CrowdedClaim ? ", in crowds" : "";
        build(shaders, fmt::format("{} {}D, living{}", recipe.files[0], scene.dimensions(), crowds), recipe);
    }
}

void buildAll(device::ShaderLibrary& shaders) {
    for (const Scene& scene : scenesOfEveryModel()) {
        if (scene.hasLife()) {
            buildLiving(shaders, scene);
            continue;
        }
        const bool isPlain = !scene.uses(FEATURE_OBSTACLES);
        const std::string name = fmt::format("{} {}D, {}", scene.model().name, scene.dimensions(),
                                             isPlain ? "plain" : "every feature");
        const StepInputs inputs = makeStepInputs(scene);
        const KernelVariant variant = KernelVariant::of(Kernel::Step, inputs, 0, true);
        const KernelVariant inWindow = KernelVariant::of(Kernel::Step, inputs, kLiveFeatures, true);
        build(shaders, name, kernelRecipe(Kernel::Step, variant));
        build(shaders, name + ", in a window", kernelRecipe(Kernel::Step, inWindow));
        if (scene.hasNeighbors())
            build(shaders, name + ", in crowds", kernelRecipe(Kernel::CrowdedStep, variant));
        if (scene.model().reactionSeconds)
            build(shaders, name + ", between looks", kernelRecipe(Kernel::StepBetweenLooks, variant));
        if (inputs.rule) {
            build(shaders, name + ", totals",
                  kernelRecipe(Kernel::TallyRule, KernelVariant::of(Kernel::TallyRule, inputs, 0, true)));
        }
        if (&scene.model() != kModels.data()) continue;
        for (int index = 0; index < kKernelCount; ++index) {
            const auto kernel = static_cast<Kernel>(index);
            const device::ProgramRecipe recipe =
                kernelRecipe(kernel, {variant.model, variant.dimensions, variant.features & FEATURE_WRAP});
            if ((kernel >= Kernel::Step && kernel <= Kernel::StepBetweenLooks) || kernel >= Kernel::Paint)
                continue;
            const std::string_view edges = isPlain ? ", wrapped" : "";
            build(shaders, fmt::format("{} {}D{}", recipe.files[0], scene.dimensions(), edges), recipe);
        }
    }
    Scene reynolds;
    reynolds.assignAll(std::vector<Assignment>{{"model", "rule"}, {"rule.text", firstRule()}});
    build(shaders, "Reynolds's rule",
          kernelRecipe(Kernel::Step, KernelVariant::of(Kernel::Step, makeStepInputs(reynolds), 0, true)));
    for (const device::ProgramRecipe& recipe : device::PrefixSum::recipes())
        build(shaders, recipe.files[0], recipe);
}

}  // namespace
}  // namespace murmur

int main(int count, char** arguments) {
    using namespace murmur;
    try {
        const device::HeadlessContext context;
        fmt::print(stderr, "DRIVER {}\n", device::queryDriver().renderer);
        // Drivers give their statistics as debug messages.
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
        glDebugMessageCallback(printMessage, nullptr);
        device::ShaderLibrary shaders =
            count > 1 ? device::ShaderLibrary(arguments[1]) : device::ShaderLibrary();
        buildAll(shaders);
        return 0;
    } catch (const std::exception& error) {
        warn(error.what());
        return 1;
    }
}
