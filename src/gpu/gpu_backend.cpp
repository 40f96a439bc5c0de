#include "gpu/gpu_backend.h"

#include <cstring>

#include "device/batches.h"
#include "gpu/fetch.h"
#include "gpu/flock_buffers.h"

namespace murmur {
namespace {

/// At most twice this many steps are queued, which keeps progress reports accurate and Ctrl-C prompt.
constexpr int kStepsBetweenFences = 32;

// The uniform block of shaders/sim/dialect.glsl holds the constants, the tuning, the totals and the count.
constexpr std::size_t kTotalsInUniforms = sizeof(StepConstants) + sizeof(Tuning);
constexpr std::size_t kCountInUniforms = kTotalsInUniforms + sizeof(Totals);
static_assert(kCountInUniforms + sizeof(uvec4) <= 16384, "OpenGL promises no larger uniform block");

/// The work of moving one boid, counted in pairs.
constexpr double kWorkOfMove = 64;
/// The cost of one pair of a built-in model, in the units of src/rule/operations.inl.
constexpr double kCostOfPair = 100;
/// llvmpipe ends a shader's loops after 65,535 iterations. A search of fewer pairs than this is safe.
constexpr double kPairsWithinIterationLimit = 20'000;

/// Estimates the work of one boid's step, counted in pairs of a built-in model.
double workOf(const StepInputs& inputs, double pairs) {
    if (!inputs.rule) return kWorkOfMove + pairs;
    const rule::Program::Costs& costs = inputs.rule->costs;
    return kWorkOfMove + (costs.boid + (pairs + 1) * costs.pair) / kCostOfPair + pairs;
}

Future<Totals> fetchTotals(const device::Buffer& buffer) {
    return fetch(buffer, sizeof(Totals)).then([](const Words& words) {
        Totals totals{};
        std::memcpy(totals.data(), words.data(), sizeof totals);
        return totals;
    });
}

}  // namespace

GpuBackend::GpuBackend(std::shared_ptr<KernelCache> kernels, std::shared_ptr<MapBuffers> maps)
    : driver_(device::queryDriver()),
      kernels_(std::move(kernels)),
      maps_(std::move(maps)),
      sorter_(kernels_),
      uniforms_(kCountInUniforms + sizeof(uvec4), device::Texel::Uint),
      searchUniforms_(sizeof(SearchLayout), device::Texel::Uint),
      totals_(sizeof(Totals), device::Texel::Uint),
      timer_(driver_.software && !driver_.isAsynchronous) {
    uniforms_.clear(kTotalsInUniforms, sizeof(Totals) + sizeof(uvec4));
}

std::uint32_t GpuBackend::maxBoidsOn(const device::Driver& driver, int dimensions) {
    const std::int64_t bytes = std::min(driver.largestStorageBlock, 16 * driver.largestBufferTexture);
    return static_cast<std::uint32_t>(
        std::min(kMaxBoids,
                 bytes / static_cast<std::int64_t>(FlockBuffers::motionBytes(dimensions)) - SLOTS_PAST_END));
}

void GpuBackend::prepare(const StepInputs& inputs) {
    const std::size_t bytes = GpuSorter::bytesFor(inputs.search);
    if (std::cmp_greater(bytes, std::min(driver_.largestStorageBlock, 4 * driver_.largestBufferTexture))) {
        throw InputError("this device cannot hold the scene's grid of {} MiB", bytes >> 20)
            .about(Cause::BeyondDevice, "world.size");
    }
    sorter_.reserve(inputs.search);
    maps_->require(inputs);
    plannedCapacity_ = inputs.search.capacity;
}

void GpuBackend::load(const Flock& flock) {
    // Spare capacity lets the user add boids by dragging, without reading the flock back.
    const std::uint32_t needed = std::max(flock.count(), plannedCapacity_) + SLOTS_PAST_END;
    const std::uint32_t capacity =
        std::min(needed + std::max(needed / 64, 8192U), maxBoids(flock.dimensions()) + SLOTS_PAST_END);
    if (flock.shape() != flock_.shape || needed > flock_.capacity || capacity < flock_.capacity / 2 ||
        flock_.capacity == 0) {
        FlockBuffers buffers(flock.shape(), capacity);
        device::Buffer spareState(capacity * buffers.stateBytes(), device::Texel::Uint);
        device::Buffer spareTags(capacity * sizeof(std::uint32_t), device::Texel::Uint);
        sorter_.reserveBoids(capacity);
        spareTags_ = std::move(spareTags);
        spareState_ = std::move(spareState);
        flock_ = std::move(buffers);
    }
    flock_.count = 0;
    append(flock);
}

void GpuBackend::append(const Flock& flock) {
    flock_.append(flock);
    forecast_ = WorkForecast(flock_.count);
    const uvec4 count{flock_.count, forecast_.measuringShift()};
    uniforms_.write(kCountInUniforms, std::as_bytes(std::span(count)));
    // A pair out of range adds its terms times zero, so the slots past the end must not hold a NaN.
    const auto clearPastEnd = [&](const device::Buffer& buffer, std::size_t bytesEach) {
        if (bytesEach > 0) buffer.clear(flock_.count * bytesEach, SLOTS_PAST_END * bytesEach);
    };
    clearPastEnd(flock_.motion, FlockBuffers::motionBytes(flock.dimensions()));
    clearPastEnd(flock_.previous, FlockBuffers::motionBytes(flock.dimensions()));
    clearPastEnd(flock_.state, flock_.stateBytes());
    clearPastEnd(spareState_, flock_.stateBytes());
    sorter_.forgetCounts();
}

void GpuBackend::bindInputs(const StepInputs& inputs) {
    flock_.requireIntact();
    prepare(inputs);
    uniforms_.write(0, std::as_bytes(std::span(&inputs.constants, 1)));
    if (uploadedTuning_ != inputs.tuning) {
        uniforms_.write(sizeof(StepConstants), std::as_bytes(std::span(inputs.tuning)));
        uploadedTuning_ = inputs.tuning;
    }
    if (!uploadedPlan_ || !uploadedPlan_->sortsAs(inputs.search)) {
        searchUniforms_.write(0, std::as_bytes(std::span(&inputs.search.layout, 1)));
        uploadedPlan_ = inputs.search;
        forecast_ = WorkForecast(flock_.count);
    }
    searchUniforms_.bindUniforms(SEARCH_UNIFORM_BLOCK);
    uniforms_.bindUniforms(STEP_UNIFORM_BLOCK);
    maps_->bind();
    flock_.motion.bindTexture(MOTION_UNIT);
    flock_.tags.bindTexture(TAGS_UNIT);
    flock_.state.bindTexture(STATE_UNIT);
    flock_.ids.bindTexture(IDS_UNIT);
}

void GpuBackend::sort(const StepInputs& inputs, std::size_t batchSize) {
    sorter_.rank(inputs, forecast_.expectsCrowds(), batchSize);
    if (inputs.search.mayNeedForbiddenSampling && sorter_.findings().wait().samples != 0)
        throw samplingForbidden();
    endPass(Pass::Sample);
    sorter_.scan(inputs);
    endPass(Pass::Scan);

    flock_.previous.bindStorage(MOTION_BLOCK);
    spareTags_.bindStorage(TAGS_BLOCK);
    spareState_.bindStorage(STATE_BLOCK);
    flock_.neighbors.bindStorage(SAMPLE_INFO_BLOCK);
    sorter_.scatter(inputs);
    // Three per-boid buffers rotate among tags, sorted tags, sample info and neighbour counts.
    std::swap(flock_.tags, spareTags_);
    std::swap(flock_.neighbors, spareTags_);
    spareTags_.bindTexture(SAMPLE_INFO_UNIT);
    endPass(Pass::Scatter);
}

void GpuBackend::sumOverBoids(Kernel kernel, const StepInputs& inputs) {
    totals_.bindStorage(RESULT_BLOCK);
    kernels_->use(kernel, inputs);
    device::dispatch("sum over boids", (inputs.search.capacity + BOIDS_PER_SUM - 1) / BOIDS_PER_SUM);
    uniforms_.copyFrom(totals_, sizeof(Totals), kTotalsInUniforms);
}

void GpuBackend::tallyByRule(const StepInputs& inputs) {
    for (const int findsLargest : {1, 0}) {
        kernels_->use(Kernel::TallyRule, inputs).set("findsLargest", findsLargest);
        sumOverBoids(Kernel::TallyRule, inputs);
    }
}

void GpuBackend::tallyForStep(const StepInputs& inputs) {
    totals_.clear(0, sizeof(Totals));
    if (inputs.readsTotals()) sumOverBoids(Kernel::TallyFlight, inputs);
    if (inputs.readsRuleTotals()) tallyByRule(inputs);
}

void GpuBackend::step(const StepInputs& inputs) {
    if (flock_.count == 0) return;
    if (timing_) timer_.start();
    bindInputs(inputs);
    if (inputs.readsTotals() || inputs.readsRuleTotals()) {
        tallyForStep(inputs);
        endPass(Pass::Tally);
    }
    if (inputs.looks) {
        stepWithNeighbors(inputs);
    } else {
        stepAlone(inputs);
    }
    endPass(Pass::Step);
    throttle();
}

void GpuBackend::bindForStep() {
    flock_.previous.bindTexture(MOTION_UNIT);
    flock_.previous.bindStorage(MOTION_IN_BLOCK);
    flock_.tags.bindTexture(TAGS_UNIT);
    spareState_.bindTexture(STATE_UNIT);
    flock_.motion.bindStorage(MOTION_BLOCK);
    flock_.state.bindStorage(STATE_BLOCK);
    flock_.neighbors.bindStorage(NEIGHBORS_BLOCK);
}

void GpuBackend::stepAlone(const StepInputs& inputs) {
    // With no sort in between, the step would overwrite buffers that a draw may still be reading.
    device::barrier();
    std::swap(flock_.motion, flock_.previous);
    std::swap(flock_.state, spareState_);
    sorter_.forgetCounts();
    bindForStep();
    const Kernel kernel = inputs.hasNeighbors() ? Kernel::StepBetweenLooks : Kernel::Step;
    device::dispatchInBatches("step", kernels_->use(kernel, inputs), {inputs.search.capacity, kWorkOfMove});
}

void GpuBackend::stepWithNeighbors(const StepInputs& inputs) {
    const SearchPlan& plan = inputs.search;
    forecast_.poll();
    const device::BatchedWork work{plan.capacity, workOf(inputs, forecast_.pairs(plan))};
    const bool setsSpecies = inputs.rule && inputs.rule->setsSpecies;
    if (setsSpecies && nextTags_.size() != flock_.tags.size())
        nextTags_ = device::Buffer(flock_.tags.size(), device::Texel::Uint);
    sort(inputs, work.batchSize());
    bindForStep();
    if (setsSpecies) nextTags_.bindStorage(TAGS_BLOCK);
    device::dispatchInBatches("step", kernels_->use(Kernel::Step, inputs), work);
    device::dispatchInBatches("step crowds", kernels_->use(Kernel::CrowdedStep, inputs), work,
                              sorter_.crowdedStep());
    forecast_.update(plan, sorter_);
    if (driver_.software) requireWholeSearch(plan);
    if (setsSpecies) std::swap(flock_.tags, nextTags_);
}

/// Undoes the step and throws if the driver cut a search short. A software driver has already finished the
/// step, so the readback does not wait.
void GpuBackend::requireWholeSearch(const SearchPlan& plan) {
    const double mostPairs = plan.layout.nearest > 0 ? plan.capacity : plan.mostPairs;
    if (mostPairs < kPairsWithinIterationLimit || sorter_.findings().wait().wasCutShort == 0) return;
    std::swap(flock_.motion, flock_.previous);
    std::swap(flock_.state, spareState_);
    flock_.previous.copyFrom(flock_.motion,
                             flock_.count * FlockBuffers::motionBytes(flock_.shape.dimensions));
    sorter_.forgetCounts();
    sorter_.clearCutShort();
    throw RunError("a boid has too many others to look at for {}, which limits how long a shader may loop",
                   driver_.renderer)
        .about(Cause::BeyondDevice);
}

void GpuBackend::throttle() {
    ++stepsSinceFence_;
    if (stepsSinceFence_ < kStepsBetweenFences) return;
    if (earlierSteps_) device::await(earlierSteps_);
    earlierSteps_.reset(device::placeFence());
    stepsSinceFence_ = 0;
}

void GpuBackend::finish() {
    device::finish();
}

void GpuBackend::readHistory(History& history) {
    flock_.read(flock_.previous, history.previous);
    flock_.readNeighbors(history.neighbors);
}

void GpuBackend::paint(const StepInputs& inputs) {
    flock_.paints.reserve(flock_.capacity * FlockBuffers::kPaintBytes, device::Texel::Uvec2);
    bindInputs(inputs);
    if (inputs.rule->paintReadsTotals) {
        totals_.clear(0, sizeof(Totals));
        tallyByRule(inputs);
    }
    flock_.paints.bindStorage(RESULT_BLOCK);
    device::dispatchInBatches("paint", kernels_->use(Kernel::Paint, inputs),
                              {inputs.search.capacity, 1 + inputs.rule->costs.paint / kCostOfPair});
}

Future<Totals> GpuBackend::survey(const StepInputs& inputs) {
    bindInputs(inputs);
    flock_.neighbors.bindTexture(NEIGHBORS_UNIT);
    totals_.clear(0, sizeof(Totals));
    sumOverBoids(Kernel::TallySurvey, inputs);
    sumOverBoids(Kernel::TallySpin, inputs);
    if (inputs.hasRuleTotals()) tallyByRule(inputs);
    return fetchTotals(totals_);
}

Future<std::uint64_t> GpuBackend::hash(const StepInputs& inputs) {
    bindInputs(inputs);
    totals_.clear(0, sizeof(Totals));
    sumOverBoids(Kernel::Hash, inputs);
    return fetch(totals_, sizeof(std::uint64_t))
        .then([count = flock_.count, shape = flock_.shape](const Words& sum) {
            return flockHash(std::uint64_t{sum[1]} << 32 | sum[0], count, shape.dimensions);
        });
}

Future<Probe> GpuBackend::probe(const StepInputs& inputs, std::uint32_t index, std::optional<double> reach) {
    const bool looksAround = reach && inputs.hasNeighbors();
    const std::size_t bytes = probeBytes(flock_.shape, looksAround ? Probe::kMaxNearby : 0);
    probed_.reserve(bytes, device::Texel::Uint);
    probed_.clear(0, bytes);
    bindInputs(inputs);
    if (looksAround) sorter_.rank(inputs, forecast_.expectsCrowds(), 0);
    flock_.previous.bindTexture(PREVIOUS_UNIT);
    probed_.bindStorage(RESULT_BLOCK);
    const device::Program& program = kernels_->use(Kernel::Probe, inputs);
    program.set("subjectIndex", static_cast<int>(index));
    program.set("mostNearby", static_cast<int>(Probe::kMaxNearby));
    program.set("reach", -1.0F);
    device::dispatch("probe", inputs.search.capacity);
    const auto decode = [shape = flock_.shape](const Words& words) { return decodeProbe(words, shape); };
    if (!reach) return fetch(probed_, bytes).then(decode);

    if (looksAround) {
        program.set("reach", static_cast<float>(*reach));
        device::dispatch("probe around", inputs.search.capacity);
    }
    tallyForStep(inputs);
    // The totals are fetched first, so they are ready by the time the boids are.
    const Future<Totals> totals = fetchTotals(totals_);
    return fetch(probed_, bytes).then([decode, totals](const Words& words) {
        Probe probe = decode(words);
        probe.totals = totals.wait();
        return probe;
    });
}

Future<Flock> GpuBackend::copy() {
    return Future<Flock>(
        [kept = std::make_shared<const FlockBuffers>(flock_.copy())](bool wait) -> std::optional<Flock> {
            if (!wait) return std::nullopt;
            Flock flock;
            kept->read(kept->motion, flock);
            return flock;
        });
}

void GpuBackend::endPass(Pass pass) {
    if (timing_) timer_.endPass(static_cast<int>(pass));
}

PassTimes GpuBackend::passTimes() {
    PassTimes times{};
    std::copy_n(timer_.times().begin(), times.size(), times.begin());
    return times;
}

}  // namespace murmur
