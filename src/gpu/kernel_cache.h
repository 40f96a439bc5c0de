#pragma once

#include <map>

#include "gl/driver.h"
#include "gl/prefix_sum.h"
#include "sim/step_inputs.h"

namespace murmur {

enum class Kernel {
    ClearCounts,
    Count,
    FindCrowds,
    SampleCrowds,
    Scatter,
    CrowdedScatter,
    Step,
    CrowdedStep,
    TallyFlight,
    TallySurvey,
    TallySpin,
    Hash,
    Probe
};
constexpr int kKernelCount = 13;

/// What a hand in the window turns on and off from one frame to the next.
constexpr std::uint32_t kLiveFeatures = FEATURE_POINTER | FEATURE_FOOD | FEATURE_WIND | FEATURE_CURL;

/// What a kernel is compiled for.
struct KernelVariant {
    const Model* model = kModels.data();
    int dimensions = 2;
    std::uint32_t features = 0;
    std::uint32_t switched = 0;  ///< Features that are compiled in, and turned on by a uniform.
    int nearest = 0;
    bool forHardware = false;  ///< The step kernel is tuned for a real GPU, and not for llvmpipe.

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes this comparison's 0 for a pointer.
    auto operator<=>(const KernelVariant&) const = default;
};

gl::ProgramRecipe kernelRecipe(Kernel kernel, const KernelVariant& variant);

/// Builds each variant of a kernel once, for all backends on a context.
class KernelCache {
public:
    explicit KernelCache(gl::ShaderLibrary& library, std::uint32_t switched = 0,
                         bool forHardware = !gl::queryDriver().software)
        : prefixSum(library), library_(library), switched_(switched), forHardware_(forHardware) {}

    /// Of the step kernel. The other kernels follow from it.
    [[nodiscard]] KernelVariant variantOf(const StepInputs& inputs) const;
    const gl::Program& use(Kernel kernel, const StepInputs& inputs);

    gl::PrefixSum prefixSum;

private:
    gl::ShaderLibrary& library_;
    std::uint32_t switched_;
    bool forHardware_;
    std::map<std::pair<Kernel, KernelVariant>, gl::Program> programs_;
};

}  // namespace murmur
