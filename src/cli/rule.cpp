#include "base/text.h"
#include "cli/report.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "gpu/kernel_cache.h"
#include "rule/stages.h"

namespace murmur::cli {
namespace {

/// Returns the step kernel as a hardware GPU gets it, with file names in place of line numbers.
std::string shaderAround(const std::string& ownPart, const Scene& scene) {
    const StepInputs inputs = makeStepInputs(scene);
    device::ProgramRecipe recipe =
        kernelRecipe(Kernel::Step, KernelVariant::of(Kernel::Step, inputs, 0, true));
    recipe.rule = ownPart;
    return device::ShaderLibrary().assemble(recipe.files.front(), recipe).forReading();
}

}  // namespace

void printRule(const Options& options) {
    const Scene scene = openSource(options).scene;
    const rule::Program* program = scene.program();
    if (program == nullptr) {
        throw InputError("{} uses the built-in model {}; give a .glsl file, or a scene such as reynolds",
                         printable(options.source), scene.model().name);
    }
    const std::string ownPart = rule::printGlsl(*program, rule::Printed::Step, scene.rule().text());
    const std::string glsl = options.isShort ? ownPart : shaderAround(ownPart, scene);
    std::vector<Report> uniforms;
    for (const Parameter& key : scene.uniformKeys()) {
        uniforms.emplace_back()
            .add("key", key.key)
            .add("default", toToml(key.initial))
            .add("low", key.slider.low)
            .add("high", key.slider.high)
            .add("help", std::string(key.help));
    }
    Report result;
    result.add("dimensions", static_cast<std::uint64_t>(scene.dimensions()))
        .add("uniforms", uniforms)
        .add("glsl", glsl);
    printReport(options, result, "");
    if (!options.json) fmt::print("{}", glsl);
}

}  // namespace murmur::cli
