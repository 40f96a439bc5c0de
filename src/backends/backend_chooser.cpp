#include "backends/backend_chooser.h"

#include "backends/checks.h"
#include "cpu/backends.h"

namespace murmur {
namespace {

using Purpose = BackendNeeds::Purpose;

constexpr const char* kEditsDoNotRun = "the edited rules do not run; choose the gpu backend to run them";

/// Turns on each feature that the window can switch on without building a new kernel.
Scene withLiveFeatures(Scene scene) {
    const double speed = std::min(typicalSpeedOf(scene), 100.0);
    scene.set(key::pointer_weight, 0.2);
    scene.set(key::pointer_radius, scene.size()[0] / 3);
    if (const auto food = scene.model().foodWeight) scene.set(*food, 0.5);
    scene.set(key::wind_curl, speed / 4 + 1e-6);
    return scene;
}

/// Turns on each feature that the scene's tracks switch, without changing the world, the flock or the search.
Scene withSwitchedFeatures(Scene scene) {
    const Tracks tracks = scene.tracks;
    for (const Track& track : tracks.all()) {
        Scene changed = scene;
        changed.assign({track.path, track.largest()});
        if ((changed.features() & ~scene.features() & ~FEATURE_NEAREST) != 0) scene = changed;
    }
    return scene;
}

}  // namespace

/// A GPU backend whose kernels are checked before their first use, and which may hand the flock to the CPU.
class BackendChooser::CheckedGpu final : public GpuBackend {
public:
    CheckedGpu(BackendChooser& chooser, bool automatic)
        : GpuBackend(chooser.kernels_), chooser_(chooser), automatic_(automatic) {}

    [[nodiscard]] bool exact() const override { return equal_; }
    [[nodiscard]] std::string_view caveat() const override {
        if (chooser_.shaders_.rulesAreEdited()) return "the rules were edited";
        return equal_ ? "" : "the GPU differed from the CPU";
    }

    std::unique_ptr<Backend> successor(const Scene& scene, const StepInputs& inputs) override {
        if (automatic_ && chooser_.gpuStateFor(inputs) == GpuState::Compiling) return makeCpuBackend();
        if (wouldKeepEditorWaiting(scene, inputs)) {
            chooser_.notifyOnce(
                "this software driver takes seconds to compile each edit of a rule, so the CPU steps the "
                "flock from here on");
            return makeCpuBackend();
        }
        const CheckResult& result = chooser_.checkOnce(*this, scene, inputs);
        // The faulty kernels have not stepped this flock yet, so its state is still correct.
        if (chooser_.cpuTakesOver(result, automatic_)) return makeCpuBackend();
        equal_ = result.equal;
        rule_ = inputs.rule;
        ruleFile_ = scene[key::rule_file];
        return nullptr;
    }

private:
    [[nodiscard]] bool wouldKeepEditorWaiting(const Scene& scene, const StepInputs& inputs) const {
        const bool isEdit = inputs.rule && rule_ && inputs.rule != rule_ && !ruleFile_.empty() &&
                            scene[key::rule_file] == ruleFile_;
        return isEdit && automatic_ && chooser_.needs_.purpose == Purpose::Window &&
               !chooser_.buildsInBackground_ && device::queryDriver().software &&
               !chooser_.shaders_.rulesAreEdited();
    }

    BackendChooser& chooser_;
    bool automatic_;
    bool equal_ = true;
    std::shared_ptr<const rule::Program> rule_;
    std::string ruleFile_;
};

BackendChooser::BackendChooser(BackendNeeds needs, device::ShaderLibrary& shaders,
                               std::function<void()> openContext, RunContext context)
    : needs_(needs), shaders_(shaders), openContext_(std::move(openContext)), context_(std::move(context)) {}

std::string BackendChooser::resolve(std::string_view choice) {
    if (choice != "auto") return std::string(choice);
    const bool prefersShaders =
        needs_.purpose == Purpose::Window || needs_.purpose == Purpose::Testing || !shaders_.files().empty();
    if (needs_.purpose == Purpose::ManySmallResults && !prefersShaders) return "cpu";
    try {
        openContext_();
    } catch (const RunError&) {
        notifyOnce("no OpenGL driver answers, so the CPU steps the flock");
        return "cpu";
    }
    const device::Driver driver = device::queryDriver();
    if (!driver.computes) {
        // A page says this in a line of its own.
        if (!driver.isAsynchronous)
            notifyOnce(fmt::format("no OpenGL 4.3 here (the driver offers {}), so the CPU steps the flock",
                                   driver.version));
        return "cpu";
    }
    // A software driver runs on the same cores as the CPU backend, at half its speed.
    return driver.software && !prefersShaders ? "cpu" : "gpu";
}

std::unique_ptr<Backend> BackendChooser::make(std::string_view choice) {
    const std::string name = resolve(choice);
    if (name != "gpu") {
        if (shaders_.rulesAreEdited() && needs_.purpose != Purpose::Testing)
            notifyOnce(fmt::format("the {} backend has its rules built in, so {}", name, kEditsDoNotRun));
        return name == "cpu" ? makeCpuBackend() : makeReferenceBackend(context_.progress);
    }
    try {
        openContext_();
    } catch (const RunError& error) {
        throw RunError("{}", error.what()).about(Cause::GpuUnusable);
    }
    const device::Driver driver = device::queryDriver();
    if (!driver.computes) {
        throw RunError("the gpu backend needs {}, and {} offers {}",
                       driver.isAsynchronous ? "WebGPU" : "OpenGL 4.3", driver.renderer, driver.version)
            .about(Cause::GpuUnusable);
    }
    buildsInBackground_ = driver.isAsynchronous && needs_.purpose == Purpose::Window;
    if (!kernels_)
        kernels_ =
            std::make_shared<KernelCache>(shaders_, needs_.purpose == Purpose::Window ? kLiveFeatures : 0);
    return std::make_unique<CheckedGpu>(*this, choice == "auto");
}

BackendChooser::GpuState BackendChooser::gpuStateFor(const StepInputs& inputs) {
    if (!buildsInBackground_) return GpuState::Unusable;
    const auto checked = results_.find(kernels_->variantOf(inputs));
    if (checked != results_.end() && !checked->second.equal) return GpuState::Unusable;
    return kernels_->isReady(inputs) ? GpuState::Ready : GpuState::Compiling;
}

const BackendChooser::CheckResult& BackendChooser::checkOnce(const GpuBackend& gpu, const Scene& scene,
                                                             const StepInputs& inputs) {
    if (shaderVersion_ != shaders_.version()) {
        shaderVersion_ = shaders_.version();
        results_.clear();
        notified_.clear();
    }
    const KernelVariant variant = kernels_->variantOf(inputs);
    if (results_.contains(variant)) return results_.at(variant);
    CheckResult result;
    try {
        result.equal = !checkKernels(gpu, scene, inputs);
        if (result.equal && variant.switched != 0) {
            Scene featured = withSwitchedFeatures(scene);
            if (needs_.purpose == Purpose::Window) featured = withLiveFeatures(featured);
            StepInputs switchedOn = makeStepInputs(featured, inputs, inputs.switched);
            switchedOn.features |= (inputs.features | variant.switched) & FEATURE_IDS;
            result.equal = !checkKernels(gpu, featured, switchedOn);
        }
    } catch (const device::ShaderRejected& error) {
        result = {false, error};
    }
    results_[variant] = result;
    return results_.at(variant);
}

bool BackendChooser::cpuTakesOver(const CheckResult& result, bool automatic) {
    if (result.equal) return false;
    const bool edited = shaders_.rulesAreEdited();
    const bool rejected = result.rejection.has_value();
    // A user who edits the shaders in a window wants to see them run.
    const bool staysOnGpu = needs_.purpose == Purpose::Testing ||
                            (needs_.purpose == Purpose::Window && edited && !needs_.shares && !rejected);
    const std::string problem = rejected ? result.rejection->summary()
                                : edited ? "with the edited shaders, this GPU fails the exactness self-check"
                                         : "this GPU fails the exactness self-check";
    if (automatic && !staysOnGpu) {
        notifyOnce(fmt::format("{}, so the CPU steps the flock{}", problem,
                               edited ? fmt::format(", and {}", kEditsDoNotRun) : ""));
        return true;
    }
    if (rejected) throw RunError("{}", result.rejection->what());
    if (needs_.shares) throw RunError("{}, so it cannot share a flock", problem).about(Cause::GpuUnusable);
    const bool isExpected = edited && needs_.purpose == Purpose::Window;
    notifyOnce((isExpected ? "the GPU is running your edited shaders" : problem) +
               ": its flock differs from the CPU's, and will not match other machines'");
    return false;
}

void BackendChooser::notifyOnce(const std::string& notice) {
    if (notified_.insert(notice).second) context_.notify(notice);
}

}  // namespace murmur
