#include "gpu/kernel_cache.h"

namespace murmur {
namespace {

struct KernelSource {
    const char* file;
    std::uint32_t features = 0;  ///< Added to the scene's features.
    int tallyPass = 0;
    std::optional<rule::Printed> printed{};
};

/// The entries are in the order of the Kernel enum.
constexpr auto kSources =
    std::to_array<KernelSource>({{"search/clear_counts.comp"},
                                 {"search/count.comp"},
                                 {"search/sample_crowds.comp", FEATURE_CROWDS},
                                 {"search/scatter.comp"},
                                 {"sim/step.comp", 0, 0, rule::Printed::Step},
                                 {"sim/step.comp", FEATURE_CROWDS, 0, rule::Printed::Step},
                                 {"sim/step_between_looks.comp", 0, 0, rule::Printed::Step},
                                 {"sim/tally.comp", 0, TALLY_FLIGHT},
                                 {"sim/tally.comp", 0, TALLY_SURVEY},
                                 {"sim/tally.comp", 0, TALLY_SPIN},
                                 {"sim/hash.comp"},
                                 {"sim/probe.comp", FEATURE_CROWDS},
                                 {"sim/paint.comp", 0, 0, rule::Printed::Paint},
                                 {"sim/tally_rule.comp", 0, 0, rule::Printed::Tally},
                                 {"sim/claim.comp", 0, 0, rule::Printed::Step},
                                 {"sim/claim.comp", FEATURE_CROWDS, 0, rule::Printed::Step},
                                 {"cells/deposit.comp"},
                                 {"cells/add_deposits.comp"},
                                 {"cells/update.comp", 0, 0, rule::Printed::Update},
                                 {"cells/paint_cells.comp", 0, 0, rule::Printed::PaintCells},
                                 {"life/count_marks.comp"},
                                 {"life/take_census.comp"},
                                 {"life/renumber.comp"},
                                 {"life/fill_gaps.comp"}});
static_assert(kSources.size() == kKernelCount);

RuleCode codeOf(const StepInputs& inputs, rule::Printed part) {
    if (!inputs.rule) return {};
    return {{inputs.rule, &inputs.rule->glslOf(part)}};
}

}  // namespace

bool isNeeded(Kernel kernel, const StepInputs& inputs) {
    using enum Kernel;
    const rule::Acts acts = inputs.acts();
    switch (kernel) {
        case ClearCounts:
        case Count:
        case SampleCrowds:
        case Scatter:
            return inputs.hasNeighbors();
        case CrowdedStep:
        case CrowdedClaim:
            return inputs.hasNeighbors() && acts.hasClaims() == (kernel == CrowdedClaim);
        case StepBetweenLooks:
            return inputs.model->reactionSeconds.has_value();
        case TallyFlight:
            return inputs.readsTotals();
        case Paint:
        case TallyRule:
        case Update:
        case PaintCells:
            return !codeOf(inputs, kSources[static_cast<int>(kernel)].printed.value()).text().empty();
        case Claim:
            return acts.hasClaims();
        case Deposit:
            return acts.cellChanges() > 0 && !acts.depositsAlike;
        case AddDeposits:
            return acts.deposits > 0;
        case CountMarks:
        case TakeCensus:
        case Renumber:
        case FillGaps:
            return acts.changesCount();
        default:
            return true;
    }
}

device::ProgramRecipe kernelRecipe(Kernel kernel, const KernelVariant& variant) {
    const KernelSource& source = kSources[static_cast<int>(kernel)];
    // Without the pragma, NVIDIA's compiler fuses and reorders arithmetic even where it is `precise`.
    std::string preamble = "#version 430\n#pragma optionNV(fastmath off)\n";
    const auto define = [&](const char* name, auto value) {
        preamble += fmt::format("#define {} {}\n", name, value);
    };
    define("DIM", variant.dimensions);
    define("HAS_NEIGHBORS", variant.searches ? 1 : 0);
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
    const rule::Acts& acts = variant.acts;
    define("HAS_ACTS", acts.any() ? 1 : 0);
    define("HAS_CLAIMS", acts.hasClaims() ? 1 : 0);
    define("IS_CLAIMING", kernel == Kernel::Claim || kernel == Kernel::CrowdedClaim ? 1 : 0);
    define("DEPOSITS_ALIKE", acts.depositsAlike ? 1 : 0);
    define("CELL_FIELDS", variant.cellFields);
    define("CELL_CHANGES", acts.cellChanges());
    define("CHANGED_FIELDS", acts.changedFields);
    for (const auto& [name, isDone] : {std::pair("TAKES", acts.takes), std::pair("EATS", acts.eats),
                                       std::pair("DIES", acts.dies), std::pair("HATCHES", acts.hatches)})
        define(name, isDone);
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
    const std::optional<rule::Printed> printed = kSources[static_cast<int>(kernel)].printed;
    KernelVariant variant{inputs.model, inputs.dimensions};
    variant.stateWords = inputs.stateWords;
    variant.searches = inputs.hasNeighbors();
    if (printed) variant.rule = codeOf(inputs, *printed);
    if (printed == rule::Printed::Step) {
        variant.switched = switched | inputs.switched;
        variant.features = inputs.features & ~variant.switched;
        variant.nearest = inputs.search.layout.nearest;
        variant.forHardware = forHardware;
        variant.acts = inputs.acts();
        if (kernel == Kernel::Step && variant.acts.hasClaims()) variant.searches = false;
        // Without a search, no second dispatch takes over the boids that need all of a rule's guards.
        if (!variant.searches && (inputs.hasNeighbors() || inputs.constants.hasWildUniforms != 0))
            variant.features |= FEATURE_CROWDS;
        return variant;
    }
    // Only the step kernels use the model's code and most features, so models with the same storage layout
    // share the other kernels.
    variant.model = &*std::ranges::find(kModels, inputs.hasNeighbors(), &Model::hasNeighbors);
    variant.features = inputs.features & (FEATURE_WRAP | FEATURE_SPECIES | FEATURE_NEAREST);
    if (kernel == Kernel::SampleCrowds || kernel == Kernel::Hash || kernel == Kernel::Probe || printed)
        variant.switched = FEATURE_IDS;
    if (printed && inputs.rule)
        variant.features |=
            inputs.features & (FEATURE_SOFT | (inputs.rule->readsWalls ? FEATURE_OBSTACLES : 0));
    if (kernel == Kernel::Update || kernel == Kernel::PaintCells) {
        variant.features &= ~FEATURE_SPECIES;
        variant.cellFields = inputs.cells.fields;
    } else if (kernel >= Kernel::Deposit) {
        variant.acts = inputs.acts();
    }
    return variant;
}

KernelVariant KernelCache::variantOf(const StepInputs& inputs) const {
    KernelVariant variant = KernelVariant::of(Kernel::Step, inputs, switched_, forHardware_);
    variant.update = codeOf(inputs, rule::Printed::Update);
    return variant;
}

/// Limits the cache, because each saved edit of a rule adds kernels and live coding can go on for hours.
void KernelCache::forgetOldRules(const StepInputs& inputs) {
    constexpr std::ptrdiff_t kMaxKept = 24;
    const auto isOld = [&](const auto& entry) {
        const std::string_view code = entry.first.second.rule.text();
        return !code.empty() && std::ranges::count(inputs.rule->printed, code) == 0;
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
    bool areAllBuilt = true;
    for (int index = 0; index < kKernelCount; ++index) {
        const auto kernel = static_cast<Kernel>(index);
        if (!isNeeded(kernel, inputs) || kernel == Kernel::Probe ||
            (kernel == Kernel::ClearCounts && !forHardware_))
            continue;
        // Every kernel is visited, so all the builds start at once.
        areAllBuilt &=
            programOf(kernel, KernelVariant::of(kernel, inputs, switched_, forHardware_), inputs).isReady();
    }
    return areAllBuilt && prefixSum.isReady();
}

const device::Program& KernelCache::use(Kernel kernel, const StepInputs& inputs) {
    const KernelVariant variant = KernelVariant::of(kernel, inputs, switched_, forHardware_);
    device::Program& program = programOf(kernel, variant, inputs);
    program.use();
    if (variant.switched != 0) program.set("switchedOn", static_cast<int>(inputs.features));
    return program;
}

}  // namespace murmur
