#pragma once

#include <set>

#include "base/messages.h"
#include "gpu/gpu_backend.h"

namespace murmur {

/// What a command wants of its backend.
struct BackendNeeds {
    enum class Purpose {
        Result,            ///< The true flock, soon.
        ManySmallResults,  ///< They run side by side, one to a core, sooner than in turn on a GPU.
        Window,            ///< The shaders at work, answering a hand at once.
        Testing,           ///< The shaders at work, right or wrong.
    };
    Purpose purpose = Purpose::Result;
    bool shares = false;  ///< Other machines must get the same bits.
};

/// Decides what steps the flock, for every command and for the window. A GPU backend from here checks each
/// variant of its kernels before its first use. The chooser must outlive its backends.
class BackendChooser {
public:
    /// `openContext` makes an OpenGL context current, or throws RunError. It is called only for the GPU.
    BackendChooser(BackendNeeds needs, gl::ShaderLibrary& shaders, std::function<void()> openContext,
                   RunContext context);

    /// What "auto" means here, before any kernel is checked; any other name is itself.
    std::string resolve(std::string_view choice);
    /// For "auto", "gpu", "cpu" or "reference". Throws RunError for "gpu" without OpenGL 4.3.
    std::unique_ptr<Backend> make(std::string_view choice);

private:
    class CheckedGpu;
    struct Finding {
        bool equal = true;
        std::optional<gl::ShaderRejected> rejection;
    };

    const Finding& findingOn(const GpuBackend& gpu, const Scene& scene, const StepInputs& inputs);
    /// Says what was found. Throws RunError if neither the GPU nor the CPU may go on.
    bool cpuTakesOver(const Finding& finding, bool automatic);
    void sayOnce(const std::string& notice);

    BackendNeeds needs_;
    gl::ShaderLibrary& shaders_;
    std::function<void()> openContext_;
    RunContext context_;
    std::shared_ptr<KernelCache> kernels_;
    std::map<KernelVariant, Finding> findings_;
    int shaderVersion_ = 0;
    std::set<std::string> said_;
};

}  // namespace murmur
