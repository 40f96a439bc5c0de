#include "gpu/gpu_sorter.h"

#include <bit>

#include "gpu/fetch.h"

namespace murmur {
namespace {

/// A lone workgroup takes on no more iterations than this for each thread. It is half of llvmpipe's limit,
/// and is well short of a driver's watchdog.
constexpr std::size_t kMaxIterationsAlone = 1 << 15;

}  // namespace

GpuSorter::GpuSorter(std::shared_ptr<KernelCache> kernels, const FlockBuffers& flock)
    : kernels_(std::move(kernels)), flock_(flock) {
    const SearchFindings none;
    findings_ = device::Buffer(sizeof none, device::Texel::Uint, &none);
}

void GpuSorter::reserve(const SearchPlan& plan) {
    if (bytesFor(plan) <= counts_.size()) return;
    device::Buffer counts(bytesFor(plan), device::Texel::Uvec4);
    binStarts_ = device::Buffer(bytesFor(plan), device::Texel::Uint);
    counts_ = std::move(counts);
    counted_.reset();
}

void GpuSorter::count(const StepInputs& inputs, std::size_t binsToClear) {
    const std::size_t bytes = device::PrefixSum::bytesFor(binsToClear);
    // A hardware driver may clear far below the speed of its memory, while llvmpipe's clear is quick.
    if (kernels_->isForHardware()) {
        kernels_->use(Kernel::ClearCounts, inputs).set("fours", static_cast<int>(bytes / sizeof(uvec4)));
        device::dispatch("clear counts", bytes / sizeof(uvec4));
    } else {
        counts_.clear(0, bytes);
    }
    findings_.clear(0, offsetof(SearchFindings, laterTiers));
    kernels_->use(Kernel::Count, inputs);
    flock_.dispatch("count");
    counted_ = inputs.search;
    areCountsStale_ = false;
}

void GpuSorter::sampleCrowds(const StepInputs& inputs, bool expectsCrowds, std::size_t batchSize) {
    const SearchPlan& plan = inputs.search;
    // `binStarts_` is unused until the scan, so it holds each cell's crowd size in the meantime.
    binStarts_.bindStorage(CROWDS_BLOCK);
    const device::Program& program = kernels_->use(Kernel::SampleCrowds, inputs);
    const std::array<std::uint32_t, 3> groups = device::groupsFor(batchSize);
    program.set("groupsAcross", static_cast<int>(groups[0]));
    program.set("groupsDown", static_cast<int>(groups[1]));
    // The last tier has no crowd limit.
    const int phases = 2 * (plan.layout.tiers - 1);
    const std::size_t iterations = 2 * std::size_t{plan.bins()} + phases / 2 * std::size_t{flock_.count};
    const auto run = [&](int first, int end, std::size_t threads) {
        program.set("firstPhase", first);
        program.set("endPhase", end);
        device::dispatch("sample crowds", threads);
    };
    if (phases == 0 || (!expectsCrowds && iterations <= kMaxIterationsAlone * device::kGroupSize))
        return run(0, phases, 1);
    const std::uint32_t threads = std::clamp(flock_.count, 1U, kernels_->threadsForLoop());
    for (int phase = 0; phase < phases; ++phase) run(phase, phase + 1, threads);
}

void GpuSorter::rank(const StepInputs& inputs, bool expectsCrowds, std::size_t batchSize) {
    ranks_.bindStorage(RANKS_BLOCK);
    ranks_.bindTexture(RANKS_UNIT);
    counts_.bindStorage(COUNTS_BLOCK);
    findings_.bindStorage(FINDINGS_BLOCK);
    findings_.bindTexture(FINDINGS_UNIT);
    // A step leaves the counts ready for the next one. A probe leaves them sampled, so they must be redone.
    if (!counted_ || !counted_->sortsAs(inputs.search) || countsAreSampled_) {
        count(inputs, inputs.search.bins());
    } else if (areCountsStale_) {
        count(inputs, inputs.search.binsIn(1));
    }
    countsAreSampled_ = inputs.search.layout.tiers > 1;
    sampleCrowds(inputs, expectsCrowds, batchSize);
}

void GpuSorter::scan(const StepInputs& inputs) {
    const SearchPlan& plan = inputs.search;
    kernels_->prefixSum.run(counts_, binStarts_, plan.binsIn(1), {{findings_, plan.bins()}});
    countsAreSampled_ = false;
}

void GpuSorter::scatter(const StepInputs& inputs) {
    binStarts_.bindTexture(BIN_STARTS_UNIT);
    kernels_->use(Kernel::Scatter, inputs);
    flock_.dispatch("scatter");
}

Future<SearchFindings> GpuSorter::findings() const {
    return fetch(findings_, sizeof(SearchFindings)).then([](const Words& words) {
        std::array<std::uint32_t, sizeof(SearchFindings) / sizeof(std::uint32_t)> all{};
        std::ranges::copy(words, all.begin());
        return std::bit_cast<SearchFindings>(all);
    });
}

void GpuSorter::clearCutShort() {
    findings_.clear(offsetof(SearchFindings, wasCutShort), sizeof(std::uint32_t));
}

}  // namespace murmur
