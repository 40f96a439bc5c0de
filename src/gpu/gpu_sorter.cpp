#include "gpu/gpu_sorter.h"

#include <bit>

#include "gpu/fetch.h"

namespace murmur {
namespace {

struct Dispatches {
    std::array<uvec4, DISPATCH_COUNT> groups{};
    SearchFindings findings;
};

uvec4 groupsOf(std::size_t threads, bool isOn) {
    const std::array<GLuint, 3> groups = gl::groupsFor(threads);
    return {groups[0], groups[1], isOn ? 1U : 0U, 0};
}

/// Each thread handles four bins.
std::size_t threadsToFindCrowds(const SearchPlan& plan, int tier) {
    return (tier == 0 ? plan.bins() + 3 : plan.tierStarts[tier + 1] - plan.tierStarts[tier]) / 4;
}

}  // namespace

GpuSorter::GpuSorter(std::shared_ptr<KernelCache> kernels) : kernels_(std::move(kernels)) {
    const Dispatches none;
    dispatches_ = gl::Buffer(sizeof none, GL_R32UI, &none);
}

void GpuSorter::reserve(const SearchPlan& plan) {
    if (bytesFor(plan) <= counts_.size()) return;
    gl::Buffer counts(bytesFor(plan), GL_RGBA32UI);
    binStarts_ = gl::Buffer(bytesFor(plan), GL_R32UI);
    counts_ = std::move(counts);
    counted_.reset();
}

void GpuSorter::beginCounting(const StepInputs& inputs) {
    const std::size_t bytes = gl::PrefixSum::bytesFor(inputs.search.binsIn(1));
    // A hardware driver may clear far below the speed of its memory, while llvmpipe's clear is quick.
    if (kernels_->variantOf(inputs).forHardware) {
        kernels_->use(Kernel::ClearCounts, inputs).set("fours", static_cast<int>(bytes / sizeof(uvec4)));
        gl::dispatch("clear counts", bytes / sizeof(uvec4));
    } else {
        counts_.clear(0, bytes);
    }
    const uvec4 find = groupsOf(threadsToFindCrowds(inputs.search, 0), false);
    dispatches_.write(DISPATCH_FIND * sizeof(uvec4), std::as_bytes(std::span(find)));
    countsAreSampled_ = false;
}

/// Resets every indirect dispatch except the first, which the count pass wrote.
void GpuSorter::resetDispatches(const StepInputs& inputs, const StepBatches& batches) {
    const SearchPlan& plan = inputs.search;
    const std::size_t boids = plan.capacity;
    Dispatches fresh;
    for (int tier = 0; tier < plan.layout.tiers; ++tier) {
        fresh.groups[DISPATCH_FIND + tier] = groupsOf(threadsToFindCrowds(plan, tier), false);
        fresh.groups[DISPATCH_SAMPLE + tier] = groupsOf(boids, false);
    }
    const auto first = gl::PrefixSum::groupsFor(plan.binsIn(1));
    const auto all = gl::PrefixSum::groupsFor(plan.bins());
    for (const int pass : {0, 1}) fresh.groups[DISPATCH_SCAN + pass] = {first[pass], 1, 1, all[pass]};
    fresh.groups[DISPATCH_SCATTER] = groupsOf(boids, true);
    fresh.groups[DISPATCH_CROWDED_SCATTER] = groupsOf(boids, false);
    fresh.groups[DISPATCH_STEP] = groupsOf(batches.plain, true);
    fresh.groups[DISPATCH_CROWDED_STEP] = groupsOf(batches.crowded, false);
    static_assert(DISPATCH_FIND == 0);
    constexpr std::size_t kEnd = offsetof(Dispatches, findings.hasSampled);
    dispatches_.write(sizeof(uvec4), std::as_bytes(std::span(&fresh, 1)).first(kEnd).subspan(sizeof(uvec4)));
}

void GpuSorter::sampleCrowds(const StepInputs& inputs) {
    const SearchPlan& plan = inputs.search;
    // `binStarts_` is unused until the scan, so it holds each cell's crowd size in the meantime.
    binStarts_.bindStorage(CROWDS_BLOCK);
    binStarts_.bindTexture(CROWDS_UNIT);
    // The last tier has no crowd limit and is skipped, unless it is the only tier, whose cells can be dense.
    for (int tier = 0; tier < std::max(plan.layout.tiers - 1, 1); ++tier) {
        const gl::Program& finder = kernels_->use(Kernel::FindCrowds, inputs);
        finder.set("tier", tier);
        finder.set("tierEnd", plan.tierStarts[tier + 1]);
        finder.set("allBins", static_cast<int>(plan.bins()));
        gl::dispatch("find crowds", dispatchAt(DISPATCH_FIND + tier));
        if (plan.layout.tiers == 1) break;
        kernels_->use(Kernel::SampleCrowds, inputs).set("tier", tier);
        gl::dispatch("sample crowds", dispatchAt(DISPATCH_SAMPLE + tier));
    }
}

void GpuSorter::rank(const StepInputs& inputs, const StepBatches& batches) {
    ranks_.bindStorage(RANKS_BLOCK);
    ranks_.bindTexture(RANKS_UNIT);
    counts_.bindStorage(COUNTS_BLOCK);
    dispatches_.bindStorage(DISPATCHES_BLOCK);
    dispatches_.bindTexture(DISPATCHES_UNIT);
    // A step leaves the counts ready for the next one. A probe leaves them sampled, so they must be redone.
    if (!counted_ || !counted_->sortsAs(inputs.search) || countsAreSampled_) {
        beginCounting(inputs);
        kernels_->use(Kernel::Count, inputs);
        gl::dispatch("count", inputs.search.capacity);
        counted_ = inputs.search;
    }
    resetDispatches(inputs, batches);
    if (!inputs.search.mayBeDense) return;
    sampleCrowds(inputs);
    countsAreSampled_ = true;
}

void GpuSorter::scan(const StepInputs& inputs) {
    const std::array passes = {dispatchAt(DISPATCH_SCAN), dispatchAt(DISPATCH_SCAN + 1)};
    kernels_->prefixSum.run(counts_, binStarts_, inputs.search.bins(), passes);
}

void GpuSorter::scatter(const StepInputs& inputs) {
    binStarts_.bindTexture(BIN_STARTS_UNIT);
    kernels_->use(Kernel::Scatter, inputs);
    gl::dispatch("scatter", dispatchAt(DISPATCH_SCATTER));
    if (inputs.search.mayBeDense) {
        kernels_->use(Kernel::CrowdedScatter, inputs);
        gl::dispatch("scatter crowds", dispatchAt(DISPATCH_CROWDED_SCATTER));
    }
    beginCounting(inputs);
}

Future<SearchFindings> GpuSorter::findings() const {
    return fetch(dispatches_, sizeof(Dispatches)).then([](const Words& words) {
        std::array<std::uint32_t, sizeof(SearchFindings) / sizeof(GLuint)> last{};
        std::ranges::copy(std::span(words).last(last.size()), last.begin());
        return std::bit_cast<SearchFindings>(last);
    });
}

void GpuSorter::clearCutShort() {
    dispatches_.clear(offsetof(Dispatches, findings.wasCutShort), sizeof(GLuint));
}

}  // namespace murmur
