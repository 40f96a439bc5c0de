#include "support.h"

#include <cstdlib>

#include "cpu/backends.h"
#include "device/opengl/headless_context.h"
#include "gpu/gpu_backend.h"
#include "source/scene_files.h"

namespace murmur::test {

device::ShaderLibrary& shaders() {
    setenv("MURMUR_GL_DEBUG", "1", 1);
    device::stopAtErrorsIfAsked();
    // Never destroyed: the driver may be gone before static objects are.
    [[maybe_unused]] static const auto* const context = new device::HeadlessContext();
    static device::ShaderLibrary library;
    return library;
}

std::unique_ptr<Backend> backend(std::string_view name) {
    if (name == "cpu") return makeCpuBackend();
    if (name == "reference") return makeReferenceBackend();
    if (name == "gpu as on hardware") {
        static const auto* const tuned =
            new std::shared_ptr(std::make_shared<KernelCache>(shaders(), 0, true));
        return std::make_unique<GpuBackend>(*tuned);
    }
    static const auto* const kernels = new std::shared_ptr(std::make_shared<KernelCache>(shaders()));
    return std::make_unique<GpuBackend>(*kernels);
}

Scene sceneOf(const std::string& toml) {
    SceneDraft draft = readScene(toml, "test");
    loadAttachments(draft, {}, ignoreNotice);
    typesetTexts(draft.scene);
    return draft.finish();
}

void step(Simulation& simulation, int steps) {
    for (int i = 0; i < steps; ++i) simulation.step();
}

std::uint64_t hashAfter(const Scene& scene, std::string_view backendName, int steps) {
    Simulation simulation(scene, backend(backendName));
    step(simulation, steps);
    return simulation.hash();
}

OutputPath output(const Path& path) {
    return OutputGuard().claim(path);
}

Path scratchFolder() {
    Path folder = Path(MURMUR_SCRATCH) / testing::UnitTest::GetInstance()->current_test_info()->name();
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    return folder;
}

}  // namespace murmur::test
