#include "gpu/kernel_cache.h"

namespace murmur {
namespace {

struct KernelSource {
    const char* file;
    std::uint32_t features = 0;  ///< Added to the scene's features.
    int tallyPass = 0;
};

/// The entries are in the order of the Kernel enum.
constexpr auto kSources = std::to_array<KernelSource>({{"search/clear_counts.comp"},
                                                       {"search/count.comp"},
                                                       {"search/sample_crowds.comp", FEATURE_CROWDS},
                                                       {"search/scatter.comp"},
                                                       {"sim/step.comp"},
                                                       {"sim/step.comp", FEATURE_CROWDS},
                                                       {"sim/step_between_looks.comp"},
                                                       {"sim/tally.comp", 0, TALLY_FLIGHT},
                                                       {"sim/tally.comp", 0, TALLY_SURVEY},
                                                       {"sim/tally.comp", 0, TALLY_SPIN},
                                                       {"sim/hash.comp"},
                                                       {"sim/probe.comp", FEATURE_CROWDS},
                                                       {"sim/paint.comp"},
                                                       {"sim/tally_rule.comp"}});
static_assert(kSources.size() == kKernelCount);

}  // namespace

device::ProgramRecipe kernelRecipe(Kernel kernel, const KernelVariant& variant) {
    const KernelSource& source = kSources[static_cast<int>(kernel)];
    // Without the pragma, NVIDIA's compiler fuses and reorders arithmetic even where it is `precise`.
    std::string preamble = "#version 430\n#pragma optionNV(fastmath off)\n";
    const auto define = [&](const char* name, auto value) {
        preamble += fmt::format("#define {} {}\n", name, value);
    };
    define("DIM", variant.dimensions);
    define("HAS_NEIGHBORS", variant.model->hasNeighbors() ? 1 : 0);
    define("STATE_WORDS", variant.stateWords);
    const std::uint32_t features = variant.features | source.features;
    define("FEATURES", fmt::format("{}U", features));
    define("IS_CROWDED", (features & FEATURE_CROWDS) != 0 ? 1 : 0);
    define("HAS_FIXED_SUMS", (features & FEATURE_FIXED_SUMS) != 0 ? 1 : 0);
    define("IS_USERS_RULE", variant.model->isUsersRule ? 1 : 0);
    define("SWITCHED", fmt::format("{}U", variant.switched));
    define("NEAREST", variant.nearest);
    define("FOR_HARDWARE", variant.forHardware ? 1 : 0);
    define("PASS", source.tallyPass);
    define("TUNING_STRIDE", kTuningStride);
    define("TUNING_VECTORS", std::tuple_size_v<Tuning> / 4);
    for (const Parameter& parameter : parameters()) {
        preamble += fmt::format("const int {}_{} = {};\n", parameter.group, parameter.name, parameter.index);
    }
    return {{source.file},
            preamble,
            fmt::format("models/{}.glsl", variant.model->name),
            std::string(variant.rule.text())};
}

KernelVariant KernelVariant::of(Kernel kernel, const StepInputs& inputs, std::uint32_t switched,
                                bool forHardware) {
    KernelVariant variant{inputs.model, inputs.dimensions};
    variant.stateWords = inputs.stateWords;
    if (kernel == Kernel::Step || kernel == Kernel::CrowdedStep || kernel == Kernel::StepBetweenLooks) {
        variant.switched = switched | inputs.switched;
        variant.features = inputs.features & ~variant.switched;
        variant.nearest = inputs.search.layout.nearest;
        variant.forHardware = forHardware;
        if (inputs.rule) variant.rule.glsl = {inputs.rule, &inputs.rule->stepGlsl};
        return variant;
    }
    // Only the step kernels use the model's code and most features, so models with the same storage layout
    // share the other kernels.
    variant.model = &*std::ranges::find(kModels, inputs.hasNeighbors(), &Model::hasNeighbors);
    variant.features = inputs.features & (FEATURE_WRAP | FEATURE_SPECIES | FEATURE_NEAREST);
    const bool runsRule = kernel == Kernel::Paint || kernel == Kernel::TallyRule;
    if (kernel == Kernel::SampleCrowds || kernel == Kernel::Hash || kernel == Kernel::Probe || runsRule)
        variant.switched = FEATURE_IDS;
    if (runsRule && inputs.rule) {
        variant.features |=
            inputs.features & (FEATURE_SOFT | (inputs.rule->readsWalls ? FEATURE_OBSTACLES : 0));
        variant.rule.glsl = {inputs.rule,
                             kernel == Kernel::Paint ? &inputs.rule->paintGlsl : &inputs.rule->tallyGlsl};
    }
    return variant;
}

KernelVariant KernelCache::variantOf(const StepInputs& inputs) const {
    return KernelVariant::of(Kernel::Step, inputs, switched_, forHardware_);
}

/// Limits the cache, because each saved edit of a rule adds kernels and live coding can go on for hours.
void KernelCache::forgetOldRules(const StepInputs& inputs) {
    constexpr std::ptrdiff_t kMaxKept = 24;
    const auto isOld = [&](const auto& entry) {
        const std::string_view code = entry.first.second.rule.text();
        return !code.empty() && code != inputs.rule->stepGlsl && code != inputs.rule->paintGlsl &&
               code != inputs.rule->tallyGlsl;
    };
    if (inputs.rule && std::ranges::count_if(programs_, isOld) > kMaxKept) std::erase_if(programs_, isOld);
}

device::Program& KernelCache::programOf(Kernel kernel, const KernelVariant& variant,
                                        const StepInputs& inputs) {
    const std::pair key(kernel, variant);
    if (!programs_.contains(key)) {
        forgetOldRules(inputs);
        programs_.try_emplace(key, library_, kernelRecipe(kernel, variant));
    }
    return programs_.at(key);
}

bool KernelCache::isReady(const StepInputs& inputs) {
    using enum Kernel;
    std::vector needed = {Step, Hash, TallySurvey, TallySpin};
    if (inputs.hasNeighbors()) needed.insert(needed.end(), {CrowdedStep, Count, SampleCrowds, Scatter});
    if (inputs.hasNeighbors() && forHardware_) needed.push_back(ClearCounts);
    if (inputs.model->reactionSeconds) needed.push_back(StepBetweenLooks);
    if (inputs.readsTotals()) needed.push_back(TallyFlight);
    if (inputs.rule && inputs.rule->paints()) needed.push_back(Paint);
    if (inputs.hasRuleTotals()) needed.push_back(TallyRule);
    const auto isBuilt = [&](Kernel kernel) {
        return programOf(kernel, KernelVariant::of(kernel, inputs, switched_, forHardware_), inputs)
            .isReady();
    };
    // Counting visits every kernel, so all the builds start at once.
    return std::ranges::count_if(needed, isBuilt) == std::ssize(needed) && prefixSum.isReady();
}

const device::Program& KernelCache::use(Kernel kernel, const StepInputs& inputs) {
    const KernelVariant variant = KernelVariant::of(kernel, inputs, switched_, forHardware_);
    device::Program& program = programOf(kernel, variant, inputs);
    program.use();
    if (variant.switched != 0) program.set("switchedOn", static_cast<int>(inputs.features));
    return program;
}

}  // namespace murmur
