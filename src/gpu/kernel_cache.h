#pragma once

#include <map>

#include "device/driver.h"
#include "device/prefix_sum.h"
#include "step/step_inputs.h"

namespace murmur {

enum class Kernel {
    ClearCounts,
    Count,
    SampleCrowds,
    Scatter,
    Step,
    CrowdedStep,
    StepBetweenLooks,
    TallyFlight,
    TallySurvey,
    TallySpin,
    Hash,
    Probe,
    Paint,
    TallyRule,
    Claim,
    CrowdedClaim,
    Deposit,
    AddDeposits,
    Update,
    PaintCells,
    CountMarks,
    TakeCensus,
    Renumber,
    FillGaps
};
constexpr int kKernelCount = 24;

/// Returns whether a step, a frame or a check of these inputs can use the kernel.
bool isNeeded(Kernel kernel, const StepInputs& inputs);

/// The features that the user can turn on and off in the window from one frame to the next.
constexpr std::uint32_t kLiveFeatures =
    FEATURE_POINTER | FEATURE_FOOD | FEATURE_WIND | FEATURE_CURL | FEATURE_IDS | FEATURE_SPEED_OPTIONS;

/// The GLSL that a rule adds to a kernel. Editing a comment or a default in the rule does not change it.
struct RuleCode {
    std::shared_ptr<const std::string> glsl;

    [[nodiscard]] std::string_view text() const { return glsl ? std::string_view(*glsl) : ""; }
    std::strong_ordering operator<=>(const RuleCode& other) const {
        return glsl == other.glsl ? std::strong_ordering::equal : text() <=> other.text();
    }
    bool operator==(const RuleCode& other) const { return text() == other.text(); }
};

/// The compile-time options of a kernel.
struct KernelVariant {
    const Model* model = kModels.data();
    int dimensions = 2;
    std::uint32_t features = 0;
    std::uint32_t switched = 0;  ///< Features that are compiled in, and turned on by a uniform.
    int nearest = 0;
    bool forHardware = false;  ///< The step kernel is tuned for a real GPU, and not for llvmpipe.
    int stateWords = 0;
    RuleCode rule{};
    bool searches = true;
    rule::Acts acts{};
    int cellFields = 0;
    RuleCode update{};  ///< Only variantOf() sets this, so that its result tells every rule's kernels apart.

    /// Returns the variant of `kernel` that these inputs need.
    static KernelVariant of(Kernel kernel, const StepInputs& inputs, std::uint32_t switched,
                            bool forHardware);

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes this comparison's 0 for a pointer.
    auto operator<=>(const KernelVariant&) const = default;
};

device::ProgramRecipe kernelRecipe(Kernel kernel, const KernelVariant& variant);

/// Builds each variant of a kernel once, for all backends on a context.
class KernelCache {
public:
    explicit KernelCache(device::ShaderLibrary& library, std::uint32_t switched = 0,
                         bool forHardware = !device::queryDriver().software)
        : prefixSum(library), library_(library), switched_(switched), forHardware_(forHardware) {}

    /// Returns the step kernel's variant, which determines those of the other kernels.
    [[nodiscard]] KernelVariant variantOf(const StepInputs& inputs) const;
    const device::Program& use(Kernel kernel, const StepInputs& inputs);
    /// Returns the threads for a kernel that loops over its work. Idle ones are slow on llvmpipe.
    [[nodiscard]] std::uint32_t threadsForLoop() const { return forHardware_ ? 1 << 18 : 1 << 11; }
    [[nodiscard]] bool isForHardware() const { return forHardware_; }
    /// Starts building all that it takes to step and check these inputs, and returns whether that is done.
    bool isReady(const StepInputs& inputs);

    device::PrefixSum prefixSum;

private:
    device::Program& programOf(Kernel kernel, const KernelVariant& variant, const StepInputs& inputs);
    void forgetOldRules(const StepInputs& inputs);

    device::ShaderLibrary& library_;
    std::uint32_t switched_;
    bool forHardware_;
    std::map<std::pair<Kernel, KernelVariant>, device::Program> programs_;
};

}  // namespace murmur
