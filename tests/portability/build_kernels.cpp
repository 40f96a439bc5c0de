// Gives every variant of the kernels to the driver, and names each on standard error before the driver says
// anything of it. tests/portability/check_machine_code.py reads the result.
//
//   build_kernels [SHADERS]

#include "base/messages.h"
#include "gl/driver.h"
#include "gl/headless_context.h"
#include "gpu/kernel_cache.h"

namespace murmur {
namespace {

void GLAD_API_PTR printMessage(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/,
                               GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
    fmt::print(stderr, "{}\n", message);
}

void build(gl::ShaderLibrary& shaders, const std::string& name, const gl::ProgramRecipe& recipe) {
    fmt::print(stderr, "KERNEL {}\n", name);
    gl::Program(shaders, recipe).use();
}

void buildAll(gl::ShaderLibrary& shaders) {
    for (const int dimensions : {2, 3}) {
        for (int index = 0; index < std::ssize(parameterOf(key::scene_model).choices); ++index) {
            const auto model = static_cast<Model>(index);
            if (model == Model::Roost && dimensions == 2) continue;
            const std::uint32_t inThreeOnly = dimensions == 2 ? FEATURE_GROUND | FEATURE_PERCH : 0;
            const std::uint32_t all =
                EVERY_FEATURE & ~inThreeOnly & ~(model == Model::Roost ? 0 : FEATURE_PERCH);
            const std::map<std::string, KernelVariant> variants = {
                {"plain", {model, dimensions, FEATURE_WRAP}},
                {"window", {model, dimensions, FEATURE_WRAP, kLiveFeatures}},
                {"every feature, wrapped", {model, dimensions, all & ~FEATURE_SOFT}},
                {"every feature, soft", {model, dimensions, all & ~FEATURE_WRAP}}};
            for (const auto& [label, variant] : variants) {
                build(shaders,
                      fmt::format("{} {}D, {}", parameterOf(key::scene_model).choices[index], dimensions,
                                  label),
                      kernelRecipe(Kernel::Step, variant));
            }
        }
        for (int index = 0; index < kKernelCount; ++index) {
            const auto kernel = static_cast<Kernel>(index);
            if (kernel == Kernel::Step) continue;
            for (const std::uint32_t wrap : {0U, FEATURE_WRAP}) {
                const gl::ProgramRecipe recipe = kernelRecipe(kernel, {Model::Steer, dimensions, wrap});
                build(shaders,
                      fmt::format("{} ({}) {}D{}", recipe.files[0], index, dimensions,
                                  wrap == 0 ? "" : ", wrapped"),
                      recipe);
            }
        }
    }
    for (const gl::ProgramRecipe& recipe : gl::PrefixSum::recipes()) build(shaders, recipe.files[0], recipe);
}

}  // namespace
}  // namespace murmur

int main(int count, char** arguments) {
    using namespace murmur;
    try {
        const gl::HeadlessContext context;
        fmt::print(stderr, "DRIVER {}\n", gl::queryDriver().renderer);
        // Drivers give their statistics as debug messages.
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
        glDebugMessageCallback(printMessage, nullptr);
        gl::ShaderLibrary shaders = count > 1 ? gl::ShaderLibrary(arguments[1]) : gl::ShaderLibrary();
        buildAll(shaders);
        return 0;
    } catch (const std::exception& error) {
        warn(error.what());
        return 1;
    }
}
