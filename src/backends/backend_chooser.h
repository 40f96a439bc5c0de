#pragma once

#include <set>

#include "base/messages.h"
#include "gpu/gpu_backend.h"

namespace murmur {

/// What a subcommand needs from its backend.
struct BackendNeeds {
    enum class Purpose {
        Result,            ///< Get the exact result as fast as possible.
        ManySmallResults,  ///< Small runs finish sooner one per core than in turn on a GPU.
        Window,            ///< Run the shaders, and respond to the user at once.
        Testing,           ///< Run the shaders even if their results are wrong.
    };
    Purpose purpose = Purpose::Result;
    bool shares = false;  ///< Other machines must get the same bits.
};

/// Chooses the backend for every subcommand and for the window. A GPU backend that it makes checks each
/// kernel variant before its first use. The chooser must outlive its backends.
class BackendChooser {
public:
    /// `openContext` makes an OpenGL context current, or throws RunError. It is called only for the GPU.
    BackendChooser(BackendNeeds needs, device::ShaderLibrary& shaders, std::function<void()> openContext,
                   RunContext context);

    /// Returns the backend that "auto" selects, before any kernel is checked. Other names are unchanged.
    std::string resolve(std::string_view choice);
    /// Accepts "auto", "gpu", "cpu" or "reference". Throws RunError for "gpu" without OpenGL 4.3.
    std::unique_ptr<Backend> make(std::string_view choice);

    enum class GpuState { Compiling, Ready, Unusable };
    /// Where kernels build in the background, a window's "auto" lets the CPU step until they are built. This
    /// says whether make("auto") would now keep these inputs on the GPU. Elsewhere it gives Unusable.
    GpuState gpuStateFor(const StepInputs& inputs);

private:
    class CheckedGpu;
    struct CheckResult {
        bool equal = true;
        std::optional<device::ShaderRejected> rejection;
    };

    const CheckResult& checkOnce(const GpuBackend& gpu, const Scene& scene, const StepInputs& inputs);
    /// Reports a failed check to the user. Throws RunError if neither the GPU nor the CPU may continue.
    bool cpuTakesOver(const CheckResult& result, bool automatic);
    void notifyOnce(const std::string& notice);

    BackendNeeds needs_;
    device::ShaderLibrary& shaders_;
    std::function<void()> openContext_;
    RunContext context_;
    std::shared_ptr<KernelCache> kernels_;
    std::map<KernelVariant, CheckResult> results_;
    bool buildsInBackground_ = false;
    int shaderVersion_ = 0;
    std::set<std::string> notified_;
};

}  // namespace murmur
